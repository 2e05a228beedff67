-- What changed for each company in the latest editions, with the evidence before and after.
-- A company's pages come in parts, each small enough for one sheet, and as JSON text to spare memory.
WITH placed AS (
    SELECT *, count(*) OVER edition AS pages_in_all, row_number() OVER (
        edition ORDER BY change != 'changed', self_ranking IS NULL,
            greatest(before.red_flags, after.red_flags) DESC NULLS LAST, url
    ) - 1 AS place
    FROM page_changes SEMI JOIN recent_editions USING (run)
    WHERE change != 'rejudged'
    WINDOW edition AS (PARTITION BY domain, run)
),
quotes AS (
    SELECT verdict_key, evidence FROM quoted_verdicts
    WHERE verdict_key IN (SELECT unnest([before.verdict_key, after.verdict_key]) FROM placed WHERE change = 'changed')
),
parts AS (
    SELECT domain, run, place // {{ limits.changed_pages }} AS part, pages_in_all - count(*) AS pages_elsewhere, to_json(list({
        url: url, title: title, change: change, outcome: after.outcome, self_ranking: self_ranking,
        id: CASE WHEN has_result THEN result_id(url) END,
        imported: imported, was_corrected: was_corrected,
        red_flags_before: before.red_flags, red_flags: after.red_flags, unclear: after.unclear,
        answers: list_filter([{% for key in keys %}{
            question: '{{ key }}', before: before.answers[{{ loop.index }}], after: after.answers[{{ loop.index }}],
            evidence_before: list_filter(was.evidence, lambda said: said.question = '{{ key }}')[1],
            evidence_after: list_filter(now.evidence, lambda said: said.question = '{{ key }}')[1]
        }, {% endfor %}], lambda pair: pair.before != pair.after)
    } ORDER BY place))::VARCHAR AS pages
    FROM placed
    LEFT JOIN (SELECT domain, url, true AS has_result FROM current_pages) USING (domain, url)
    LEFT JOIN quotes AS was ON was.verdict_key = before.verdict_key
    LEFT JOIN quotes AS now ON now.verdict_key = after.verdict_key
    GROUP BY domain, run, part, pages_in_all
)
SELECT
    moves.* EXCLUDE was_checked, company, sample,
    coalesce(part, 0) AS part, coalesce(pages, '[]') AS pages, coalesce(pages_elsewhere, 0) AS pages_elsewhere
FROM moves SEMI JOIN recent_editions USING (run)
JOIN leaderboard USING (domain)
LEFT JOIN parts USING (domain, run)
WHERE cause IS NOT NULL
ORDER BY run DESC, became_fair DESC, cause = 'others', cause = 'first_check',
    if(cause IN ('first_check', 'others'), after.rank, 0) NULLS LAST,
    if(cause = 'first_check', list_position({{ method.STANDINGS | list }}, after.standing), 0),
    abs(after.red_flags - coalesce(before.red_flags, 0)) DESC, domain, part
