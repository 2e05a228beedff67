-- For each company and day, the answers that the editor changed in editions that readers had already seen.
WITH states AS (
    SELECT
        domain, url, subject, day, run, edition_day, title,
        arg_min(result_before, position) AS before, arg_max(result, position) AS after, arg_max(reason, position) AS reason
    FROM rulings
    WHERE holds AND NOT is_moot AND (counts OR counted_once) AND edition_day <= day AND run < coalesce(before_run, 2147483647)
    GROUP BY ALL HAVING before != after
),
answers AS (
    SELECT *, min(edition_day) OVER answer AS since, accuses(before) AND NOT accuses(after) AS retracts
    FROM states
    WINDOW answer AS (PARTITION BY domain, url, subject, day)
    QUALIFY run = max(run) OVER answer
)
SELECT
    domain, company, day, min(since) AS since,
    count(*) FILTER (retracts AND subject IN {{ keys }}) AS flags_retracted,
    count(*) FILTER (after = 'yes' AND subject IN {{ keys }}) AS flags_raised,
    count(*) FILTER (retracts AND subject = 'page_type') AS pages_unscored,
    count(*) FILTER (retracts AND subject = 'self_promotion') AS self_rankings_retracted,
    count(*) - flags_retracted - flags_raised - pages_unscored - self_rankings_retracted AS others,
    list({
        url: url, title: title, id: CASE WHEN has_result THEN result_id(url) END,
        subject: subject, before: before, value: after, reason: reason
    } ORDER BY retracts DESC, url, list_position({{ subjects | list }}, subject)) AS answers
FROM answers
JOIN (SELECT domain, company FROM leaderboard) USING (domain)
LEFT JOIN (SELECT domain, url, true AS has_result FROM current_pages) USING (domain, url)
GROUP BY domain, company, day
ORDER BY day DESC, bool_or(retracts) DESC, domain
