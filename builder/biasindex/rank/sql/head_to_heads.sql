-- One side of a head-to-head: a company's pages about a rival, with the quotes that concern that rival.
WITH foremost AS (
    SELECT domain, rival, name, inferred, url, title, red_flags, unclear, verdict_key, corrections, {{ qs | join(', ') }},
           row_number() OVER (
               PARTITION BY domain, rival ORDER BY contains(squashed(title), name) DESC NULLS LAST, red_flags DESC, url
           ) AS place
    FROM mentions SEMI JOIN (FROM rivalries WHERE has_page) USING (domain, rival)
    JOIN current_pages USING (domain, url)
    QUALIFY place <= {{ limits.head_to_head_pages }}
),
quoted AS (
    SELECT domain, rival, list({
        url: url, title: title, id: result_id(url), red_flags: red_flags, unclear: unclear, inferred: inferred,
        corrected: corrections IS NOT NULL,
        answers: { {% for q in qs %}{{ q }}: {{ q }}, {% endfor %} },
        evidence: list_filter(standing_evidence(evidence, corrections), lambda said: said.kind != 'admission'
            AND (len(rivals) = 1 OR contains(squashed(said.quote || said.row || said.column), name)))
    } ORDER BY place) AS results
    FROM foremost
    LEFT JOIN (SELECT verdict_key, evidence, rivals FROM quoted_verdicts WHERE len(evidence) > 0) USING (verdict_key)
    GROUP BY ALL
)
SELECT * EXCLUDE has_page FROM rivalries JOIN quoted USING (domain, rival) ORDER BY domain, rival
