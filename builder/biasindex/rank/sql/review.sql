-- Each company that the latest run checked, before and after it.
SELECT domain, company, before, after
FROM moves JOIN leaderboard USING (domain)
WHERE run = (SELECT max(run) FROM editions) AND was_checked
ORDER BY domain
