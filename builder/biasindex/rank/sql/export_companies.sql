-- data/companies.*: the reference's columns, then ours.
{% set text = 'inert_cell' if csv else '' %}
SELECT
    domain, {{ text }}(company) AS company, {{ text }}(category) AS category, status,
    pages_checked AS candidate_pages, competitor_comparisons_scored AS compare_pages,
    red_flags_total, red_flags_per_page,
    standing, rank, fair_player, answers_unclear, red_flags_at_most, pages_unread, ranks_itself_first,
    {% for key in keys %}red_flags_by_question[{{ loop.index }}] AS {{ key }}, {% endfor %}
    {% for names in ('hosts', 'aliases', 'product_names') %}
    {{ text }}(array_to_string({{ names }}, '|')) AS {{ names }},
    {% endfor %}
    run_date, sample, partly_discovered
FROM leaderboard
