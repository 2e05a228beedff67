-- The runs that this edition of the site knows of.
SELECT run, day, kind, credit, sample, format_version
FROM runs
WHERE day <= getvariable('as_of')
