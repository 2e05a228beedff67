-- Each quote about a company on others' pages, taking from each of them in turn.
WITH sources AS MATERIALIZED (
    SELECT domain, url, rival, spellings, title, last_read, verdict_key, unquoted,
           row_number() OVER (PARTITION BY rival, domain ORDER BY url) AS turn
    FROM mentions JOIN current_pages USING (domain, url) WHERE NOT inferred AND hash(rival) % $slices = $slice
),
found AS (
    SELECT rival, domain, turn, unnest(said_of_rival(standing_evidence(evidence, unquoted), spellings, rivals), recursive := true)
    FROM sources JOIN (
        SELECT verdict_key, evidence, rivals FROM quoted_verdicts WHERE verdict_key IN (SELECT verdict_key FROM sources)
    ) USING (verdict_key)
),
once_each AS (
    SELECT rival, domain, quote, "row", "column", unnest(min({turn: turn, kind: kind, question: question}))
    FROM found WHERE kind IN ('specific', 'vague', 'credit', 'exit')
    GROUP BY rival, domain, quote, "row", "column"
)
SELECT rival, to_json({
    kind: kind, quote: quote, "row": "row", "column": "column", domain: domain,
    company: company, url: url, title: title, id: result_id(url), read_on: coalesce(last_read, run_date)
})
FROM (
    FROM once_each JOIN sources USING (rival, domain, turn) JOIN (SELECT domain, company, run_date FROM leaderboard) USING (domain)
    ORDER BY rival, turn, domain, question, kind, quote, "row", "column"
)
