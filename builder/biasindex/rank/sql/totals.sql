-- The headline figures, each with its denominator.
SELECT
    coalesce(max(run_date) FILTER (NOT self_promotion_only), max(run_date)) AS run_date,
    count(*) AS companies,
    count(*) FILTER (competitor_comparisons_scored > 0) AS companies_scored,
    count(rank) AS ranked,
    count(*) FILTER (fair_player) AS fair_players,
    count(*) FILTER (self_promotion_only) AS self_promotion_only,
    coalesce(sum(pages_checked), 0) AS pages_checked,
    coalesce(sum(competitor_comparisons_scored), 0) AS pages_scored,
    coalesce(sum(pages_not_rechecked), 0) AS pages_not_rechecked,
    coalesce(sum(red_flags_total), 0) AS red_flags,
    coalesce(sum(red_flags_at_most), 0) AS red_flags_at_most,
    per(red_flags, pages_scored) AS red_flags_per_page,
    coalesce(sum(answers_total), 0) AS answers,
    coalesce(sum(answers_unclear), 0) AS answers_unclear,
    [{% for q in qs %}sum(red_flags_by_question[{{ loop.index }}]), {% endfor %}] AS red_flags_by_question,
    list_transform([{% for q in qs %}sum(red_flags_by_question[{{ loop.index }}]), {% endfor %}],
        lambda count: percent(count, pages_scored)) AS percent_flagged_by_question,
    coalesce(sum(ranks_itself_first), 0) AS self_ranking_pages,
    count(*) FILTER (ranks_itself_first > 0) AS self_ranking_companies,
    coalesce(sum(self_promotion_checked), 0) AS self_promotion_checked,
    CASE WHEN bool_or(sample) THEN {
        companies: count(*) FILTER (sample),
        fewest_pages: min(pages_checked) FILTER (sample),
        most_pages: max(pages_checked) FILTER (sample),
        run_date: max(run_date) FILTER (sample)
    } END AS sample,
    list_sort(list_distinct(coalesce(list(credit), []))) AS credits,
    list_sort(list_distinct(flatten(coalesce(list(judges), [])))) AS judges,
    (SELECT count(*) FROM editions WHERE kind != 'snapshot') AS editions,
    -- Tells this index from others, and never changes.
    (SELECT md5(concat(min(day), string_agg(domain ORDER BY domain))) FROM companies JOIN editions USING (run) WHERE run = 1) AS origin
FROM leaderboard
