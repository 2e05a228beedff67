-- What changed for each company in the latest editions, with the evidence before and after.
WITH recent AS (
    SELECT run FROM editions WHERE kind != 'snapshot' ORDER BY run DESC LIMIT {{ limits.editions_of_changes }}
),
foremost AS (
    SELECT *, row_number() OVER (
        PARTITION BY domain, run
        ORDER BY change != 'changed', greatest(before.red_flags, after.red_flags) DESC, url
    ) AS place
    FROM page_changes SEMI JOIN recent USING (run)
    WHERE change != 'rejudged'
    QUALIFY place <= {{ limits.changed_pages }}
),
quotes AS (
    SELECT verdict_key, evidence FROM quoted_verdicts
    WHERE verdict_key IN (SELECT unnest([before.verdict_key, after.verdict_key]) FROM foremost WHERE change = 'changed')
),
detailed AS (
    SELECT domain, run, list({
        url: url, title: title, change: change, outcome: after.outcome,
        imported: imported, was_corrected: was_corrected,
        red_flags_before: before.red_flags, red_flags: after.red_flags, unclear: after.unclear,
        answers: list_filter([{% for key in keys %}{
            question: '{{ key }}', before: before.answers[{{ loop.index }}], after: after.answers[{{ loop.index }}],
            evidence_before: list_filter(was.evidence, lambda said: said.question = '{{ key }}')[1],
            evidence_after: list_filter(now.evidence, lambda said: said.question = '{{ key }}')[1]
        }, {% endfor %}], lambda pair: (pair.before = 'yes') != (pair.after = 'yes'))
    } ORDER BY place) AS pages
    FROM foremost
    LEFT JOIN quotes AS was ON was.verdict_key = before.verdict_key
    LEFT JOIN quotes AS now ON now.verdict_key = after.verdict_key
    GROUP BY ALL
)
SELECT
    moves.* EXCLUDE was_checked, company, sample, coalesce(pages, []) AS pages,
    pages_new + pages_removed + pages_unscored + pages_changed - len(pages) AS pages_not_shown
FROM moves SEMI JOIN recent USING (run)
JOIN leaderboard USING (domain)
LEFT JOIN detailed USING (domain, run)
WHERE cause IS NOT NULL
ORDER BY run DESC, became_fair DESC, cause = 'others',
    if(cause IN ('first_check', 'others'), after.rank, 0) NULLS LAST,
    if(cause = 'first_check', list_position({{ method.STANDINGS | list }}, after.standing), 0),
    abs(after.red_flags - coalesce(before.red_flags, 0)) DESC, domain
