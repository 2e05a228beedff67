-- Each correction, bound to the text that the page had on the correction's date.
WITH texts AS (
    SELECT rtrim(url, '/') AS address, run, day, version_of(text_hash, verdict_key) AS text_version
    FROM observations JOIN editions USING (run)
    WHERE verdict_key IS NOT NULL AND rtrim(url, '/') IN (SELECT rtrim(url, '/') FROM given_corrections)
),
candidates AS (
    SELECT
        given.*,
        list_distinct(list_append(
            coalesce(list(texts.text_version) FILTER (texts.day = given.day), []),
            arg_max(texts.text_version, run) FILTER (texts.day < given.day)
        )) AS texts_that_day,
        arg_min(texts.text_version, run) AS first_text,
        arg_max(texts.text_version, run) AS latest_text
    FROM given_corrections AS given LEFT JOIN texts ON address = rtrim(given.url, '/')
    WHERE given.day <= getvariable('as_of')
    GROUP BY ALL
)
SELECT
    position, place, url, subject, value, reason, day, latest_text,
    CASE WHEN pinned_text != '' THEN pinned_text
         WHEN len(texts_that_day) <= 1 THEN coalesce(texts_that_day[1], first_text) END AS text_version,
    CASE WHEN first_text IS NULL THEN 'unmatched'
         WHEN text_version IS NULL THEN 'ambiguous'
         WHEN text_version = latest_text THEN 'applied'
         ELSE 'lapsed' END AS fate
FROM candidates
