-- A row a company, as it stands in this edition. The reference's fields come first.
WITH by_page AS (
    SELECT
        domain,
        [{% for q in qs %}count(*) FILTER ({{ q }} = 'yes'), {% endfor %}] AS by_question,
        count(*) FILTER (self_promotion = 'found') AS self_first,
        count(*) FILTER (self_promotion != 'not_checked') AS self_checked,
        count(*) FILTER (outcome = 'empty_shell' AND NOT seen_in_browser) AS unrendered,
        count(*) FILTER (truncated) AS cut
    FROM current_pages GROUP BY domain
),
by_judge AS (
    SELECT domain, list({judge: judge, model: model, method: method_version} ORDER BY judge, model, method_version) AS judges
    FROM (SELECT DISTINCT domain, judge, model, method_version FROM current_pages WHERE page_type IS NOT NULL)
    GROUP BY domain
)
SELECT
    standings.domain,
    coalesce(nullif(company, ''), standings.domain) AS company,
    aliases,
    nullif(category, '') AS category,
    standings.status,
    rank,
    standing = 'fair_player' AS fair_player,
    CASE WHEN standings.status = 'ok' OR scored > 0 THEN flags END AS red_flags_total,
    per(flags, scored) AS red_flags_per_page,
    scored AS competitor_comparisons_scored,
    checked AS pages_checked,
    day AS run_date,
    standing,
    count(rank) OVER () AS companies_ranked,
    -- Green is kept for fair players: doubt must not look like fairness.
    CASE WHEN standing = 'fair_player' THEN 'green'
         WHEN standing = 'not_measured' OR rank IS NULL AND flags <= scored * {{ method.FAIR_FLAGS_PER_PAGE }} THEN NULL
         WHEN flags >= scored * {{ method.RED_FLAGS_PER_PAGE }} THEN 'red'
         ELSE 'amber' END AS band,
    coalesce(by_question, [{% for q in qs %}0, {% endfor %}]) AS red_flags_by_question,
    list_transform(red_flags_by_question, lambda count: percent(count, scored)) AS percent_flagged_by_question,
    CASE WHEN flags > 0 THEN
        {{ keys | list }}[list_position(by_question, list_max(by_question))] END AS commonest_flag,
    scored * {{ keys | length }} AS answers_total,
    unclear AS answers_unclear,
    red_flags_total + unclear AS red_flags_at_most,
    -- Rounded up, so that a figure over the fair line never reads as on it.
    CASE WHEN scored > 0 THEN ceil(round(100 * greatest(expected / scored, distinct_expected / distinct_scored), 9)) / 100
        END AS expected_flags_per_page,
    standing IN ('fair_player', 'too_unclear') AND (at_most > scored * {{ method.FAIR_FLAGS_PER_PAGE }}
        OR distinct_at_most > distinct_scored * {{ method.FAIR_FLAGS_PER_PAGE }}) AS standing_in_doubt,
    if(standing = 'too_unclear', list_filter([
        if(standings.partly_discovered, 'partly_discovered', NULL),
        if(names_in_doubt, 'names', NULL),
        if(too_much_unread, 'unread_pages', NULL),
        if(too_much_unclear, 'unclear_answers', NULL)
    ], lambda doubt: doubt IS NOT NULL), []) AS doubts,
    standing = 'too_unclear' AND scored > 0 AS fair_on_decided_answers,
    badge,
    distinct_scored AS distinct_pages,
    distinct_flags AS distinct_red_flags,
    unseen + coalesce(unrendered, 0) AS pages_not_seen_in_browser,
    coalesce(cut, 0) AS pages_truncated,
    unread AS pages_unread,
    kept AS pages_not_rechecked,
    corrected AS pages_corrected,
    standings.partly_discovered,
    coalesce(self_checked, 0) AS self_promotion_checked,
    CASE WHEN self_checked > 0 THEN self_first END AS ranks_itself_first,
    coalesce(judges, []) AS judges,
    hosts, product_names, sample,
    kind = 'snapshot' AS self_promotion_only,
    nullif(credit, '') AS credit
FROM standings
JOIN companies ON companies.domain = standings.domain AND companies.run = checked_in
JOIN editions ON editions.run = checked_in
LEFT JOIN by_page ON by_page.domain = standings.domain
LEFT JOIN by_judge ON by_judge.domain = standings.domain
WHERE standings.run = (SELECT max(run) FROM editions)
ORDER BY
    list_position({{ method.STANDINGS | list }}, standing),
    rank, if(fair_player, flags / scored, 0), scored DESC, standings.domain
