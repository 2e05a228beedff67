-- Each company whose names are in doubt, with a few titles that an editor can tell them from.
SELECT
    companies.domain, company AS name, product_names AS products, name_guesses AS guesses,
    coalesce(list(title ORDER BY url) FILTER (title IS NOT NULL), [])[:{{ limits.rivals }}] AS titles
FROM standings JOIN companies ON companies.domain = standings.domain AND companies.run = checked_in
LEFT JOIN current_pages ON current_pages.domain = companies.domain AND page_type = 'third_party_comparison'
WHERE standings.run = (SELECT max(run) FROM editions) AND naming = 'in_doubt'
GROUP BY ALL ORDER BY companies.domain
