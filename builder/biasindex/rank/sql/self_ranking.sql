-- Pages on which the publisher puts itself first. A company's own page lists all of its own.
WITH found AS (
    SELECT domain, url, title, verdict_key, run, corrections, has_signal
    FROM current_pages WHERE self_promotion = 'found'
    QUALIFY row_number() OVER (PARTITION BY domain ORDER BY url) <= 3
)
SELECT
    domain, company, ranks_itself_first,
    list({
        url: url, title: title, id: result_id(url), corrections: corrections, credit: nullif(editions.credit, ''),
        ranking: CASE WHEN has_signal THEN {entries: ranking, own_position: own_position} END
    } ORDER BY url) AS pages
FROM found
JOIN leaderboard USING (domain)
JOIN editions USING (run)
JOIN (SELECT verdict_key, ranking, own_position FROM verdicts) USING (verdict_key)
GROUP BY domain, company, ranks_itself_first ORDER BY ranks_itself_first DESC, lower(company), domain
