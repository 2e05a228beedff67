-- Each company's figures after each run beside those before it, with the reason for any difference.
{% macro figures(side) %}{
    standing: {{ side }}.standing, rank: {{ side }}.rank, red_flags: {{ side }}.flags, pages_scored: {{ side }}.scored
}{% endmacro %}
WITH counted AS (
    SELECT domain, run, bool_or(change = 'rejudged' AND (judge_differs OR imported)) AS judge_differs,
        bool_or(change = 'changed' AND (same_wording OR lost_browser)) AS read_differently,
        {% for change in ('new', 'removed', 'unscored', 'changed', 'rejudged', 'new_unscored', 'self_ranking') %}
        count(*) FILTER (change = '{{ change }}') AS pages_{{ change }},
        {% endfor %}
    FROM page_changes GROUP BY ALL
)
SELECT
    now.domain, now.run, editions.day,
    {{ figures('was') }} AS before, {{ figures('now') }} AS after,
    counted.* EXCLUDE (domain, run, judge_differs, read_differently),
    CASE WHEN is_first THEN 'first_check'
         WHEN source_changed OR judge_differs THEN 'judge'
         WHEN pages_rejudged > 0 THEN 'names'
         WHEN counted.run IS NOT NULL THEN 'pages'
         WHEN was.standing IS DISTINCT FROM now.standing THEN 'coverage'
         WHEN was.rank != now.rank THEN 'others'
    END AS cause,
    -- It is not the company's doing that we lose sight of a page, get it back, or read it differently.
    coalesce(cause = 'pages' AND pages_unscored = 0 AND pages_new + pages_removed + pages_changed > 0
        AND now.standing = 'fair_player' AND was.standing NOT IN ('fair_player', 'not_measured')
        AND read_differently IS NOT true, false) AS became_fair,
    checks.run IS NOT NULL AS was_checked
FROM standings AS now
JOIN editions ON editions.run = now.run AND kind != 'snapshot'
LEFT JOIN (FROM standings JOIN (SELECT run, lead(run) OVER (ORDER BY run) AS lead_run FROM editions) USING (run)) AS was
    ON was.domain = now.domain AND was.lead_run = now.run
LEFT JOIN checks ON checks.domain = now.domain AND checks.run = now.run
LEFT JOIN counted ON counted.domain = now.domain AND counted.run = now.run
WHERE now.domain IN (SELECT domain FROM leaderboard)
