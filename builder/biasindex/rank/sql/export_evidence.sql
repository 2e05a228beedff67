-- data/evidence.parquet: a row a quote.
SELECT domain, url, unnest(evidence, recursive := true)
FROM (
    SELECT domain, url, list_concat(standing_evidence(evidence, unquoted), chosen) AS evidence
    FROM current_pages LEFT JOIN (SELECT verdict_key, evidence FROM quoted_verdicts) USING (verdict_key)
    WHERE outcome = 'scored'
    ORDER BY domain, url
)
