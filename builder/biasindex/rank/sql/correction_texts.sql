-- Every judged state of the page that each correction is about, wherever that page has moved since.
WITH RECURSIVE nearby AS MATERIALIZED (
    SELECT *, address(url) AS here, address(final_url) AS there, min(run) OVER page AS first_run,
           arg_max(removed OR verdict_key IS NULL, run) OVER page AS has_ended
    FROM observations JOIN (SELECT run, day FROM editions) USING (run)
    WHERE domain IN (
        SELECT domain FROM (SELECT domain, unnest([url, nullif(final_url, url)]) AS spelling FROM observations)
        JOIN given_corrections AS given ON address(spelling) = address(given.url)
    )
    WINDOW page AS (PARTITION BY domain, url)
),
judged AS MATERIALIZED (
    -- A row stored before texts were sketched takes the sketch of a later row with its text.
    SELECT * REPLACE (max(wording_hash) OVER text AS wording_hash, max(sketch) OVER text AS sketch),
           version_of(text_hash, verdict_key) AS text_version
    FROM nearby WHERE verdict_key IS NOT NULL AND NOT removed
    WINDOW text AS (PARTITION BY version_of(text_hash, verdict_key))
),
steps AS MATERIALIZED (
    SELECT here, there FROM nearby WHERE here != there AND (verdict_key IS NOT NULL OR skip_reason = 'redirected')
    UNION SELECT there, here FROM judged WHERE here != there
    UNION SELECT copied.here, judged.here FROM nearby AS copied JOIN judged USING (domain, run, text_group)
        WHERE copied.skip_reason = 'copy'
    -- Moved with no redirect.
    UNION SELECT was.here, now.here FROM judged AS was JOIN judged AS now USING (domain, wording_hash)
        WHERE was.has_ended AND now.first_run > was.run
),
followed(typed, here) AS (
    SELECT address(url), address(url) FROM given_corrections
    UNION SELECT typed, there FROM followed JOIN steps USING (here)
)
SELECT
    given.position, judged.domain, judged.url, judged.run, judged.day, judged.title,
    min(judged.run) OVER (PARTITION BY given.position, judged.url) AS first_judged,
    text_version, judged.verdict_key, wording_hash, sketch, quotes_found[given.quote] AS quote_found,
    CASE WHEN rtrim(judged.url, '/') = rtrim(given.url, '/') THEN 0 WHEN typed = here THEN 1 ELSE 2 END AS distance,
    model_answer(subject, verdict) AS said, model_answer('page_type', verdict) AS said_type,
    [found.quote FOR found IN verdict.evidence IF found.question = subject] AS quoted
FROM given_corrections AS given
JOIN followed ON typed = address(given.url)
JOIN judged USING (here)
JOIN verdicts AS verdict ON verdict.verdict_key = judged.verdict_key
WHERE given.day <= getvariable('as_of')
