-- For each company, what others' pages say of it, by kind, taking from each of them in turn.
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
),
-- Each quote is made JSON first, since gathering text is much quicker than gathering structs.
topics AS (
    SELECT rival, if(kind = 'exit', 'credit', kind) AS topic, string_agg(to_json({
        kind: kind, quote: quote, "row": "row", "column": "column", domain: domain,
        company: company, url: url, title: title, id: result_id(url), read_on: coalesce(last_read, run_date)
    }), ',' ORDER BY turn, domain, question, kind, quote, "row", "column") AS quotes
    FROM once_each JOIN sources USING (rival, domain, turn) JOIN leaderboard USING (domain)
    GROUP BY ALL
)
SELECT rival AS domain, concat('{', concat_ws(',',
    {% for topic in ('specific', 'vague', 'credit') %}
    concat('"{{ topic }}":[', any_value(quotes) FILTER (topic = '{{ topic }}'), ']'){{ ',' if not loop.last }}
    {% endfor %}
), '}') AS said
FROM topics GROUP BY rival
