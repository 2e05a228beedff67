-- data/pages.*: the reference's columns, then ours.
{% set text = 'inert_cell' if csv else '' %}
SELECT
    domain, url, {{ text }}(title) AS title, 1 AS current, first_seen,
    coalesce(last_read, run_date) AS last_seen, http_status,
    CASE WHEN outcome != 'scored' AND outcome IS DISTINCT FROM page_type THEN outcome END AS skip_reason,
    page_type, red_flags, unclear,
    {% for key in keys %}{{ 'shown' if csv }}({{ key }}) AS {{ key }}, {% endfor %}
    {{ text }}(method_version) AS methodology, {{ text }}(model) AS model, judged_on AS classified_at,
    judge, {{ qs | join(', ') }}, self_promotion, corrections IS NOT NULL AS corrected,
    last_read IS NULL AS rechecked, text_version, truncated, {{ text }}(text_group) AS text_group, seen_in_browser,
    CASE WHEN outcome = 'scored' THEN nullif(concat_ws('|', {% for key in keys %}
        '{{ key }}:' || withheld_reason('{{ key }}', {{ key }}, stated, withheld, awaiting){{ ',' if not loop.last }}
    {% endfor %}), '') END AS withheld
FROM current_pages JOIN (SELECT domain, run_date FROM leaderboard) USING (domain)
LEFT JOIN (
    SELECT verdict_key, stated, withheld FROM verdicts WHERE cardinality(stated) > 0 OR cardinality(withheld) > 0
) USING (verdict_key)
ORDER BY domain, url
