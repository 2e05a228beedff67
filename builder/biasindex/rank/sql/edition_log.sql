-- The editions, newest first, with how much of each was really seen.
SELECT
    run, day,
    count(*) FILTER (checked_in = run) AS companies_checked,
    coalesce(sum(kept) FILTER (checked_in = run), 0)::INT AS pages_not_rechecked
FROM editions LEFT JOIN standings USING (run)
WHERE kind != 'snapshot'
GROUP BY run, day ORDER BY run DESC
