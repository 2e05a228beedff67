-- What happened to each page between two checks. A new verdict from another judge, or on the
-- same text, is 'rejudged': the vendor did nothing.
{% macro state(side) %}{
    outcome: {{ side }}.outcome, red_flags: {{ side }}.red_flags, unclear: {{ side }}.unclear,
    verdict_key: {{ side }}.verdict_key, unquoted: {{ side }}.unquoted, awaiting: {{ side }}.awaiting,
    answers: [{% for q in qs %}{{ side }}.{{ q }}, {% endfor %}]
}{% endmacro %}
{% set left = ('removed', 'gone', 'redirected', 'copy') %}
WITH later AS (
    FROM versions JOIN (SELECT domain, run, kind FROM checks WHERE NOT is_first) USING (domain, run) WHERE run > 1
),
earlier AS (
    FROM versions WHERE until IS NOT NULL
),
-- A page has moved if it leaves one address as another appears with its text, or with its path on another host.
traits AS (
    SELECT now.domain, now.run, now.url, now.outcome IN {{ left }} AS has_left,
           unnest([regexp_replace(now.url, '^\w+://[^/]+', ''), if(has_left, was.text_version, now.text_version)]) AS trait
    FROM later AS now
    LEFT JOIN earlier AS was ON was.url = now.url AND was.domain = now.domain AND was.until = now.run
    WHERE has_left = coalesce(was.outcome NOT IN {{ left }}, false)
),
moved AS (
    FROM (
        SELECT domain, run, here.url, arg_min(there.url, (trait[1] != '/', there.url)) AS former
        FROM traits AS here JOIN traits AS there USING (domain, run, trait)
        WHERE there.has_left AND NOT here.has_left GROUP BY ALL
    )
    QUALIFY url = min(url) OVER (PARTITION BY domain, run, former)
)
SELECT
    now.domain, now.run, now.url, if(now.outcome = 'scored', now.title, coalesce(was.title, now.title)) AS title,
    (was.judge, was.model, was.method_version) != (now.judge, now.model, now.method_version) AS judge_differs,
    was.seen_in_browser IS DISTINCT FROM now.seen_in_browser AS seen_differently,
    seen_differently AND was.seen_in_browser AS lost_browser,
    now.imported, was.wording_hash = now.wording_hash OR was.text_version = now.text_version AS same_wording,
    coalesce(NOT list_has_all(list_concat(now.corrections, now.checked), was.corrections), false) AS was_corrected,
    {{ state('was') }} AS before, {{ state('now') }} AS after,
    coalesce(was.outcome != 'removed', false) AS was_there,
    was_there AND was.self_promotion = 'found' AS was_first,
    now.outcome != 'removed' AND now.self_promotion = 'found' AS now_first,
    CASE WHEN now_first AND NOT was_first THEN 'new'
         WHEN was_first AND NOT now_first THEN
            if(now.outcome != 'removed' AND now.self_promotion = 'not_found', 'dropped', 'out_of_sight')
    END AS self_ranking,
    CASE WHEN now.outcome = 'scored' AND was.outcome IS DISTINCT FROM 'scored' THEN 'new'
         WHEN NOT was_there THEN 'new_unscored'
         WHEN was.outcome != 'scored' THEN if(self_ranking IS NULL, NULL, 'self_ranking')
         -- An update leaves out a page that is still there only when the publisher has excluded it.
         WHEN now.outcome = 'gone' OR now.outcome = 'removed' AND kind = 'import' THEN 'removed'
         WHEN now.outcome != 'scored' THEN 'unscored'
         WHEN {% for q in qs %}was.{{ q }} != now.{{ q }}{{ ' OR ' if not loop.last }}{% endfor %} THEN 'changed'
         WHEN self_ranking IS NOT NULL THEN 'self_ranking'
    END AS effect,
    CASE WHEN was.page_type IS NOT NULL AND now.page_type IS NOT NULL AND was.verdict_key != now.verdict_key
              AND now.outcome != 'removed'
              AND (judge_differs OR was.text_version = now.text_version AND moved.former IS NULL) THEN 'rejudged'
         ELSE effect END AS change
FROM later AS now
ANTI JOIN moved AS gone ON gone.former = now.url AND gone.domain = now.domain AND gone.run = now.run
LEFT JOIN moved ON moved.url = now.url AND moved.domain = now.domain AND moved.run = now.run
LEFT JOIN earlier AS was ON was.url = coalesce(moved.former, now.url) AND was.domain = now.domain AND was.until = now.run
WHERE change IS NOT NULL
    AND (change != 'rejudged' OR now.outcome = 'scored' OR was.outcome = 'scored' OR self_ranking IS NOT NULL)
