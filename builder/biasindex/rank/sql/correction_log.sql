-- Every correction, newest first, with the company whose page it is about, if that is still listed.
SELECT corrections.* EXCLUDE position, domain, result_id(page_url) AS id
FROM corrections
LEFT JOIN (
    SELECT rtrim(url, '/') AS address, min(url) AS page_url, min(domain) AS domain FROM current_pages
    WHERE rtrim(url, '/') IN (SELECT rtrim(url, '/') FROM corrections) GROUP BY ALL
) ON address = rtrim(url, '/')
ORDER BY day DESC, position
