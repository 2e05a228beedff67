-- The runs in which each company was really checked, and whether its data came another way than before.
SELECT
    domain, run, kind,
    lag(run) OVER earlier IS NULL AS is_first,
    coalesce(lag((kind, sample)) OVER earlier != (kind, sample), false) AND NOT is_first AS source_changed
FROM standings JOIN editions USING (run)
WHERE run = checked_in AND kind != 'snapshot'
WINDOW earlier AS (PARTITION BY domain ORDER BY run)
