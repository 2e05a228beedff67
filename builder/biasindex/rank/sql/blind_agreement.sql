-- For each judge, how its answers compare with those that the editor gave without seeing them.
{% set comparison = "'%s'" % method.COMPARISON %}
WITH labels AS (
    SELECT
        verdict_key,
        {% for subject in keys + ('page_type',) %}
        arg_min(value, (day, position)) FILTER (subject = '{{ subject }}') AS label_{{ subject }},
        {% endfor %}
    FROM corrections WHERE blind GROUP BY verdict_key
),
pages AS (
    SELECT
        judge, model, method_version,
        label_page_type = {{ comparison }} AS is_comparison, model_answer('page_type', verdict) = {{ comparison }} AS is_scored,
        [{% for key in keys %}{
            label: if(is_comparison, coalesce(label_{{ key }}, 'unclear'), 'none'),
            said: if(is_scored, model_answer('{{ key }}', verdict), 'none')
        }, {% endfor %}] AS pairs
    FROM labels JOIN verdicts AS verdict USING (verdict_key)
    WHERE label_page_type IS NOT NULL
)
{% macro counted(test) %}sum(len([1 FOR pair IN pairs IF {{ test }}])){% endmacro %}
SELECT
    judge, model, method_version AS method, count(*) AS pages,
    count(*) FILTER (is_comparison = is_scored) AS types_agreed,
    {{ counted("pair.label IN ('yes', 'no') AND pair.said IN ('yes', 'no')") }} AS answers_decided,
    {{ counted("pair.label IN ('yes', 'no') AND pair.said = pair.label") }} AS answers_agreed,
    {{ counted("pair.said = 'yes' AND pair.label != 'unclear'") }} AS flags_raised,
    {{ counted("pair.said = 'yes' AND pair.label = 'yes'") }} AS flags_right,
    {{ counted("pair.label = 'yes'") }} AS true_flags
FROM pages GROUP BY ALL ORDER BY ALL
