-- The pages behind each change, with the evidence before and after, in parts small enough for one sheet.
WITH placed AS (
    SELECT *, count(*) OVER edition AS pages_in_all, row_number() OVER (
        edition ORDER BY effect != 'changed', self_ranking IS NULL,
            greatest(before.red_flags, after.red_flags) DESC NULLS LAST, url
    ) - 1 AS place
    FROM page_changes
    WHERE effect IS NOT NULL AND hash(domain) % $slices = $slice
    WINDOW edition AS (PARTITION BY domain, run)
),
quotes AS (
    SELECT verdict_key, evidence FROM quoted_verdicts
    WHERE verdict_key IN (SELECT unnest([before.verdict_key, after.verdict_key]) FROM placed WHERE change = 'changed')
)
SELECT domain, run, place // {{ limits.changed_pages }} AS part, pages_in_all - count(*) AS pages_elsewhere, to_json(list({
    url: url, title: title, change: effect, rejudged: change = 'rejudged',
    outcome: after.outcome, self_ranking: self_ranking,
    id: CASE WHEN has_result THEN result_id(url) END,
    imported: imported, seen_differently: seen_differently, same_wording: same_wording, was_corrected: was_corrected,
    red_flags_before: before.red_flags, red_flags: after.red_flags, unclear: after.unclear,
    answers: list_filter([{% for key in keys %}{
        question: '{{ key }}', before: before.answers[{{ loop.index }}], after: after.answers[{{ loop.index }}],
        awaits: list_contains(after.awaiting, '{{ key }}'),
        evidence_before: list_filter(standing_evidence(was.evidence, before.unquoted), lambda said: said.question = '{{ key }}')[1],
        evidence_after: list_filter(standing_evidence(now.evidence, after.unquoted), lambda said: said.question = '{{ key }}')[1]
    }, {% endfor %}], lambda pair: pair.before != pair.after)
} ORDER BY place))::VARCHAR AS pages
FROM placed
LEFT JOIN (SELECT domain, url, true AS has_result FROM current_pages) USING (domain, url)
LEFT JOIN quotes AS was ON was.verdict_key = before.verdict_key
LEFT JOIN quotes AS now ON now.verdict_key = after.verdict_key
GROUP BY domain, run, part, pages_in_all
ORDER BY domain, run, part
