-- What one company's pages say of another, in figures. Only the weightiest pairs get a page, which
-- keeps a large index under static hosts' limits on files.
WITH sides AS (
    SELECT domain, rival, count(red_flags) AS pages, sum(red_flags)::INT AS red_flags, sum(unclear)::INT AS unclear,
           sum(expected_flags) AS expected_flags, count(*) - count(red_flags) AS pages_not_scored,
           count(*) FILTER (outcome IN {{ unread_outcomes }}) AS pages_unread,
           coalesce(bool_or(inferred) FILTER (outcome = 'scored'), false) AS inferred,
           least(domain, rival) AS first, greatest(domain, rival) AS second
    FROM mentions JOIN current_pages USING (domain, url)
    GROUP BY domain, rival
),
paged AS (
    SELECT first, second, true AS has_page FROM sides WHERE pages > 0 GROUP BY ALL
    ORDER BY count(*) DESC, sum(pages) DESC, sum(red_flags) DESC, first, second
    LIMIT {{ limits.head_to_heads }}
)
SELECT sides.* EXCLUDE (first, second), coalesce(has_page, false) AS has_page
FROM sides LEFT JOIN paged USING (first, second)
