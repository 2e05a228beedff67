-- For each company, what others' pages say of it, by kind.
WITH sources AS MATERIALIZED (
    SELECT quoted_pages.*, title, last_read, verdict_key, unquoted
    FROM quoted_pages JOIN current_pages USING (domain, url) WHERE hash(rival) % $slices = $slice
),
found AS (
    SELECT rival, domain, url, title, pages, turn, last_read,
           unnest(said_of_rival(standing_evidence(evidence, unquoted), spellings, rivals)) AS said
    FROM sources JOIN (
        SELECT verdict_key, evidence, rivals FROM quoted_verdicts WHERE verdict_key IN (SELECT verdict_key FROM sources)
    ) USING (verdict_key)
),
once_each AS (
    SELECT *, if(said.kind = 'exit', 'credit', said.kind) AS topic FROM found
    WHERE said.kind IN ('specific', 'vague', 'credit', 'exit')
    QUALIFY row_number() OVER (PARTITION BY rival, domain, said.quote, said.row, said.column ORDER BY url, said.kind) = 1
),
placed AS (
    SELECT *, row_number() OVER (topics ORDER BY turn, domain, said) AS place, count(*) OVER topics AS of_topic
    FROM once_each WINDOW topics AS (PARTITION BY rival, topic)
)
SELECT rival AS domain, to_json({
    {% for topic in ('specific', 'vague', 'credit') %}
    {{ topic }}: coalesce(list({
        kind: said.kind, quote: said.quote, "row": said.row, "column": said.column, domain: placed.domain,
        company: company, url: url, title: title, id: result_id(url), read_on: coalesce(last_read, run_date)
    } ORDER BY place) FILTER (topic = '{{ topic }}'), []),
    {% endfor %}
    is_selection: bool_or(pages > {{ limits.quoted_pages }} OR of_topic > {{ limits.quotes_a_topic }})
})::VARCHAR AS said
FROM placed JOIN leaderboard USING (domain)
WHERE place <= {{ limits.quotes_a_topic }}
GROUP BY rival
