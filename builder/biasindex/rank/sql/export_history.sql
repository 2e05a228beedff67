-- data/history.parquet: a row for each company and run.
SELECT domain, run, day AS run_date, unnest(after), cause
FROM moves ORDER BY domain, run
