-- Each company that the latest run checked, before and after it.
WITH lost AS (
    SELECT domain, count(*) AS pages_lost FROM page_changes
    WHERE run = (SELECT max(run) FROM editions) AND change IN ('removed', 'unscored')
    GROUP BY domain
)
SELECT domain, company, before, after, cause, coalesce(pages_lost, 0) AS pages_lost
FROM moves JOIN leaderboard USING (domain) LEFT JOIN lost USING (domain)
WHERE run = (SELECT max(run) FROM editions) AND was_checked
ORDER BY domain
