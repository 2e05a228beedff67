-- The desk's queue: the pages round the one that is open, or from the top, and the first of each part.
WITH placed AS (
    SELECT
        domain, url, title, why, red_flags, unclear, count(*) OVER (PARTITION BY why) AS in_part,
        row_number() OVER (
            ORDER BY weight NULLS LAST, contradicted DESC, if(why IN ('decides', 'unclear'), unclear, red_flags) DESC NULLS LAST, domain, url
        ) AS place
    FROM open_answers
    WHERE domain = coalesce($domain, domain) AND coalesce($week::DATE - since BETWEEN 0 AND 6, true)
)
SELECT *, place - coalesce((SELECT min(place) FROM placed WHERE url = $url), 1) BETWEEN -8 AND 40 AS is_near
FROM placed
QUALIFY is_near OR place = min(place) OVER (PARTITION BY why)
ORDER BY place
