-- data/companies.*: the reference's columns, then ours.
{% set text = 'inert_cell' if csv else '' %}
{% macro measured(figure, name=none) %}CASE WHEN standing != 'not_measured' THEN {{ figure }} END AS {{ name or figure }}{% endmacro %}
SELECT
    domain, {{ text }}(company) AS company, {{ text }}(category) AS category, status,
    pages_checked AS candidate_pages, competitor_comparisons_scored AS compare_pages,
    {{ measured('red_flags_total') }}, red_flags_per_page,
    standing, rank, fair_player, answers_unclear, {{ measured('red_flags_at_most') }}, pages_unread, ranks_itself_first,
    {% for key in keys %}{{ measured('red_flags_by_question[%s]' % loop.index, key) }}, {% endfor %}
    {% for names in ('hosts', 'aliases', 'product_names') %}
    {{ text }}(array_to_string({{ names }}, '|')) AS {{ names }},
    {% endfor %}
    run_date, sample, partly_discovered, expected_flags_per_page, distinct_pages, badge
FROM leaderboard
