-- The pages of listed companies as they stand in this edition.
FROM versions
WHERE until IS NULL AND outcome != 'removed'
    AND domain IN (SELECT domain FROM standings WHERE run = (SELECT max(run) FROM editions))
