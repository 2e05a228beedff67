-- One page as the desk shows it: what the model said, what the editor ruled, and what is still open.
SELECT
    page.domain, page.url, page.title, outcome, text_version, verdict_key, imported, truncated, seen_in_browser, last_read,
    text_hash, wording_hash, judge, model, method_version AS method, since, open, coalesce(awaiting, []) AS awaiting, second,
    coalesce(list_concat(standing_evidence(evidence, unquoted), chosen), []) AS evidence, ranking, own_position, said, probabilities,
    coalesce(withheld, MAP {}) AS withheld,
    (SELECT coalesce(list({
        subject: subject, value: value, reason: reason, day: day, holds: holds,
        quote: quote, "column": "column", shows_quote: shows_quote, before_run: before_run
     }), []) FROM rulings WHERE is_last AND (domain, url, run) = (page.domain, page.url, page.run)
        AND (subject IN [each.subject FOR each IN list_concat(corrections, checked)] OR NOT holds)) AS rulings
FROM (FROM current_pages WHERE url = $url) AS page
JOIN (SELECT domain, url, since, open FROM open_answers) USING (domain, url)
JOIN (SELECT domain, url, run, text_hash FROM observations WHERE url = $url) USING (domain, url, run)
JOIN (
    SELECT
        verdict_key, evidence, ranking, own_position, withheld,
        { {% for subject in subjects %}{{ subject }}: model_answer('{{ subject }}', verdict), {% endfor %} } AS said,
        { {% for key in keys %}{{ key }}: {{ key }}, {% endfor %} page_type: page_type_confidence, likeliest_type: page_type } AS probabilities
    FROM quoted_verdicts AS verdict WHERE verdict_key IN (SELECT verdict_key FROM current_pages WHERE url = $url)
) USING (verdict_key)
LEFT JOIN second_opinions USING (verdict_key)
