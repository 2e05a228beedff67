-- A company's figures at its first check, at each check that changed them, and at its latest.
WITH points AS (
    FROM moves WHERE was_checked
    QUALIFY cause != 'others' OR run = max(run) OVER (PARTITION BY domain)
)
SELECT domain, list({
    date: day,
    standing: after.standing,
    red_flags: CASE WHEN after.standing != 'not_measured' THEN after.red_flags END,
    pages_scored: after.pages_scored,
    judge_changed: coalesce(cause IN ('judge', 'names'), false)
} ORDER BY run) AS history
FROM points GROUP BY domain
