-- The companies that left the list since the last run.
FROM taken_down ORDER BY domain
