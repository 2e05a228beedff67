-- data/history.parquet: a row for each company and run.
SELECT
    domain, run, day AS run_date, after.standing, after.rank,
    CASE WHEN after.standing != 'not_measured' THEN after.red_flags END AS red_flags, after.pages_scored, cause
FROM moves ORDER BY domain, run
