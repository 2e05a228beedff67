-- For each company, what others' pages say of it, by kind, taking from each of them in turn.
WITH sources AS MATERIALIZED (
    SELECT domain, url, rival, spellings, title, last_read, verdict_key, unquoted,
           row_number() OVER (PARTITION BY rival, domain ORDER BY url) AS turn
    FROM mentions JOIN current_pages USING (domain, url) WHERE NOT inferred AND hash(rival) % $slices = $slice
),
found AS (
    SELECT rival, domain, url, title, turn, last_read,
           unnest(said_of_rival(standing_evidence(evidence, unquoted), spellings, rivals)) AS said
    FROM sources JOIN (
        SELECT verdict_key, evidence, rivals FROM quoted_verdicts WHERE verdict_key IN (SELECT verdict_key FROM sources)
    ) USING (verdict_key)
),
once_each AS (
    SELECT *, if(said.kind = 'exit', 'credit', said.kind) AS topic FROM found
    WHERE said.kind IN ('specific', 'vague', 'credit', 'exit')
    QUALIFY row_number() OVER (PARTITION BY rival, domain, said.quote, said.row, said.column ORDER BY url, said.kind) = 1
)
SELECT rival AS domain, to_json({
    {% for topic in ('specific', 'vague', 'credit') %}
    {{ topic }}: coalesce(list({
        kind: said.kind, quote: said.quote, "row": said.row, "column": said.column, domain: once_each.domain,
        company: company, url: url, title: title, id: result_id(url), read_on: coalesce(last_read, run_date)
    } ORDER BY turn, once_each.domain, said) FILTER (topic = '{{ topic }}'), []),
    {% endfor %}
})::VARCHAR AS said
FROM once_each JOIN leaderboard USING (domain)
GROUP BY rival
