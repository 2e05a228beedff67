-- One side of a head-to-head: a company's pages about a rival, with the quotes that concern that rival.
WITH foremost AS (
    SELECT domain, rival, spellings, inferred, url, title, outcome, red_flags, unclear, verdict_key, corrections, unquoted,
           {{ qs | join(', ') }},
           row_number() OVER (
               PARTITION BY domain, rival, outcome = 'scored'
               ORDER BY contains(squashed(title), name) DESC NULLS LAST, red_flags DESC, url
           ) AS place
    FROM mentions SEMI JOIN (FROM rivalries WHERE has_page) USING (domain, rival)
    JOIN current_pages USING (domain, url)
    QUALIFY place <= {{ limits.head_to_head_pages }}
),
quoted AS (
    SELECT
        domain, rival,
        coalesce(list({
            url: url, title: title, id: result_id(url), red_flags: red_flags, unclear: unclear, inferred: inferred,
            corrected: corrections IS NOT NULL,
            answers: { {% for q in qs %}{{ q }}: {{ q }}, {% endfor %} },
            evidence: said_of_rival(standing_evidence(evidence, unquoted), spellings, rivals)
        } ORDER BY place) FILTER (outcome = 'scored'), []) AS results,
        coalesce(list({url: url, title: title, id: result_id(url), reason: outcome} ORDER BY place)
            FILTER (outcome != 'scored'), []) AS other_pages
    FROM foremost
    LEFT JOIN (SELECT verdict_key, evidence, rivals FROM quoted_verdicts WHERE verdict_key IN (SELECT verdict_key FROM foremost)) USING (verdict_key)
    GROUP BY ALL
)
SELECT
    side.* EXCLUDE (has_page, expected_rate, distinct_pages, pages_unread), results, other_pages,
    per(side.red_flags, side.pages) AS red_flags_per_page,
    -- Doubt never reads as fairness, so a lead must survive the side's own unclear answers, copies and unread pages.
    coalesce(exact(side.expected_rate) < exact(other.red_flags / other.pages)
        AND side.pages_unread * {{ method.DOUBT_ONE_IN }} <= side.distinct_pages + side.pages_unread, false) AS fairer
FROM rivalries AS side JOIN quoted USING (domain, rival)
LEFT JOIN rivalries AS other ON other.domain = side.rival AND other.rival = side.domain
ORDER BY side.domain, side.rival
