-- For each company, whom it attacks most and who writes most about it.
WITH directed AS (
    SELECT domain, rival AS other, true AS outgoing, * EXCLUDE (domain, rival) FROM rivalries
    UNION ALL
    SELECT rival, domain, false, * EXCLUDE (domain, rival) FROM rivalries
),
foremost AS (
    SELECT *, row_number() OVER (PARTITION BY domain, outgoing ORDER BY red_flags DESC, pages DESC, other) AS place
    FROM directed WHERE pages > 0 QUALIFY place <= {{ limits.rivals }}
),
described AS (
    SELECT foremost.domain, outgoing, place, {
        domain: other, company: company, pages: pages, red_flags: red_flags, inferred: inferred, has_page: has_page
    } AS rivalry
    FROM foremost JOIN leaderboard ON leaderboard.domain = other
)
SELECT
    domain,
    coalesce(list(rivalry ORDER BY place) FILTER (outgoing), []) AS attacks,
    coalesce(list(rivalry ORDER BY place) FILTER (NOT outgoing), []) AS written_about_by
FROM described GROUP BY domain
