-- Each page as the JSON that is both published and rendered, so the two cannot differ.
{% macro shared_fields() %}
    id: result_id(url), judge: judge, model: model, method: method_version, judged_on: judged_on,
    last_read: last_read, truncated: truncated, text_version: text_version, self_promotion: self_promotion,
    ranking: CASE WHEN has_signal THEN {entries: ranking, own_position: own_position} END,
    corrections: corrections, checked: checked
{% endmacro %}
WITH slice AS MATERIALIZED (
    FROM current_pages WHERE hash(domain) % $slices = $slice
),
details AS MATERIALIZED (
    SELECT verdict_key, evidence, rivals, ranking, own_position, promotion_confidence, brand_token, stated, withheld
    FROM quoted_verdicts
    WHERE (own_position IS NOT NULL OR cardinality(stated) > 0 OR cardinality(withheld) > 0)
        AND verdict_key IN (SELECT verdict_key FROM slice)
),
ordered AS (
    FROM slice LEFT JOIN details USING (verdict_key)
    ORDER BY domain, red_flags DESC NULLS LAST, self_promotion = 'found' DESC, url
),
records AS (
    SELECT
        *,
        CASE WHEN outcome = 'scored' THEN to_json({
            url: url, title: title, red_flags: red_flags,
            answers: { {% for q in qs %}{{ q }}: {{ q }}, {% endfor %} },
            unclear: unclear,
            probabilities: { {% for key in keys %}q{{ loop.index }}: shown({{ key }}), {% endfor %} },
            withheld: CASE WHEN {{ keys | join(' + ') }} IS NULL THEN {
                {% for key in keys %}q{{ loop.index }}: withheld_reason('{{ key }}', {{ key }}, stated, withheld, awaiting), {% endfor %}
            } END,
            seen_in_browser: seen_in_browser,
            evidence: CASE WHEN own_position IS NOT NULL OR chosen IS NOT NULL
                THEN list_concat(standing_evidence(evidence, unquoted), chosen) END,
            rivals: if(own_position IS NULL, NULL, rivals),
            {{ shared_fields() }}
        }) ELSE to_json({url: url, title: title, reason: outcome, {{ shared_fields() }}}) END AS record
    FROM ordered
)
SELECT
    domain,
    outcome = 'scored' AS scored,
    CASE WHEN has_signal THEN json_merge_patch(record, to_json({selfPromotionSignal: {
        detected: true, brandDomain: domain, brandToken: brand_token,
        rankPosition: own_position, confidence: promotion_confidence
    }})) ELSE record END
FROM records
