-- What one company's pages say of another, in figures. Only the weightiest pairs get a page, which
-- keeps a large index under static hosts' limits on files.
WITH about AS (
    SELECT domain, rival, inferred, outcome, red_flags, unclear, expected_flags,
           outcome = 'scored' AND row_number() OVER (
               PARTITION BY rival, text_id, outcome = 'scored' ORDER BY expected_flags DESC
           ) = 1 AS is_distinct
    FROM mentions JOIN current_pages USING (domain, url)
),
sides AS (
    SELECT domain, rival, count(red_flags) AS pages, sum(red_flags)::INT AS red_flags, sum(unclear)::INT AS unclear,
           -- Copies of a fair page earn nothing, so the rate is also taken with each text counted once.
           greatest(avg(expected_flags), avg(expected_flags) FILTER (is_distinct)) AS expected_rate,
           count(*) FILTER (is_distinct) AS distinct_pages, count(*) - count(red_flags) AS pages_not_scored,
           count(*) FILTER (outcome IN {{ unread_outcomes }}) AS pages_unread,
           coalesce(bool_or(inferred) FILTER (outcome = 'scored'), false) AS inferred,
           least(domain, rival) AS first, greatest(domain, rival) AS second
    FROM about GROUP BY domain, rival
),
paged AS (
    SELECT first, second, true AS has_page FROM sides WHERE pages > 0 GROUP BY ALL
    ORDER BY count(*) DESC, sum(pages) DESC, sum(red_flags) DESC, first, second
    LIMIT {{ limits.head_to_heads }}
)
SELECT sides.* EXCLUDE (first, second), coalesce(has_page, false) AS has_page
FROM sides LEFT JOIN paged USING (first, second)
