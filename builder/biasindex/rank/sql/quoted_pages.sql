-- The pages from which each company's rivals are quoted, taking from each of them in turn.
FROM (
    SELECT domain, url, rival, spellings,
           row_number() OVER (PARTITION BY rival, domain ORDER BY url) AS turn, count(*) OVER (PARTITION BY rival) AS pages
    FROM mentions WHERE NOT inferred
)
QUALIFY row_number() OVER (PARTITION BY rival ORDER BY turn, domain) <= {{ limits.quoted_pages }}
