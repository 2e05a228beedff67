-- Every state that a page has had, from `run` up to `until`, with its answers after corrections.
WITH ruled AS (
    SELECT *, holds AND value != said AS overrules,
           holds AND value = said AND (is_check OR bool_or(changes) OVER (PARTITION BY position)) AS confirms
    FROM rulings WHERE counts
),
overrides AS (
    SELECT
        domain, url, run,
        {% for subject in subjects %}
        max(result) FILTER (subject = '{{ subject }}' AND (overrules OR awaits)) AS set_{{ subject }},
        {% endfor %}
        list({subject: subject, value: value, reason: reason, date: day} ORDER BY day, position) FILTER (overrules) AS corrections,
        list({subject: subject, value: value, reason: reason, date: day} ORDER BY day, position) FILTER (confirms) AS checked,
        list(subject ORDER BY subject) FILTER (awaits) AS awaiting,
        list(subject) FILTER (overrules OR awaits OR confirms AND shows_quote) AS unquoted,
        list({question: subject, kind: 'chosen', quote: quote, "row": '', "column": "column"} ORDER BY position)
            FILTER ((overrules OR confirms) AND shows_quote AND value != 'unclear' AND subject IN {{ keys }}) AS chosen
    FROM ruled WHERE is_last GROUP BY ALL
),
seen AS (
    FROM observations WHERE run IN (SELECT run FROM editions)
),
-- Most pages never change, so only later runs are searched for a successor.
successors AS (
    SELECT seen.url, seen.domain, seen.run, min(later.run) AS until
    FROM (SELECT domain, url, run FROM observations WHERE run > 1 AND run IN (SELECT run FROM editions)) AS later
    JOIN seen ON later.url = seen.url AND later.domain = seen.domain AND later.run > seen.run
    GROUP BY ALL
),
judged AS (
    SELECT
        domain, url, seen.run, until, title, first_seen, last_read, http_status, verdict_key,
        corrections, checked, awaiting, unquoted, chosen,
        version_of(text_hash, verdict_key) AS text_version, wording_hash,
        coalesce(text_group, text_hash) AS text_group, hash(domain, coalesce(seen.text_group, text_hash, url)) AS text_id,
        judge, model, method_version, judged_on, imported, truncated, seen_in_browser,
        coalesce(nullif(set_page_type, 'unclear'), page_type) AS type,
        CASE WHEN removed THEN 'removed'
             WHEN skip_reason IS NOT NULL THEN skip_reason
             WHEN type IS NULL THEN 'unjudged'
             WHEN set_page_type = 'unclear' THEN '{{ method.AWAITING_EDITOR }}'
             WHEN set_page_type IS NULL AND type_is_unsure(imported, page_type_confidence) THEN 'unclear_type'
             WHEN type = '{{ method.COMPARISON }}' THEN 'scored'
             ELSE type END AS outcome,
        {% for key in keys %}
        -- The probability of a flag that awaits the editor would publish it again.
        if(list_has_any(awaiting, ['{{ key }}', 'page_type']), NULL, verdicts.{{ key }}) AS {{ key }},
        CASE WHEN outcome = 'scored' THEN
            coalesce(set_{{ key }}, stated['{{ key }}'], answer({{ key }})) END AS q{{ loop.index }},
        {% endfor %}
        -- An unclear answer counts by its probability, or as a half. Decimals keep the sums exact.
        {% for key in keys %}
        CASE q{{ loop.index }} WHEN 'yes' THEN 1 WHEN 'no' THEN 0
            WHEN 'unclear' THEN coalesce(CASE WHEN set_{{ key }} IS NULL THEN {{ key }} END, 0.5)
        END::DECIMAL(12, {{ method.PROBABILITY_DIGITS }}){{ ' +' if not loop.last else ' AS expected_flags,' }}
        {% endfor %}
        promotion_confidence IS NOT NULL AND coalesce(set_self_promotion, 'yes') = 'yes'
            AND type IS DISTINCT FROM 'own_products' AS has_signal,
        CASE WHEN set_self_promotion = 'yes' THEN 'found'
             WHEN set_self_promotion = 'no' THEN 'not_found'
             WHEN own_position IS NULL OR set_self_promotion = 'unclear' THEN 'not_checked'
             WHEN own_position = 1 AND has_signal THEN 'found'
             ELSE 'not_found' END AS self_promotion
    FROM seen
    LEFT JOIN successors USING (domain, url, run)
    LEFT JOIN verdicts USING (verdict_key)
    LEFT JOIN overrides USING (domain, url, run)
)
SELECT
    * RENAME (type AS page_type),
    {% for q in qs %}({{ q }} = 'yes')::TINYINT{{ ' + ' if not loop.last }}{% endfor %} AS red_flags,
    {% for q in qs %}({{ q }} = 'unclear')::TINYINT{{ ' + ' if not loop.last }}{% endfor %} AS unclear
FROM judged
