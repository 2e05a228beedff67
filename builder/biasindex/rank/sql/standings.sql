-- Every listed company's figures, standing and rank after every run.
-- A page that now leads to an unlisted host is as unread as one that is blocked.
{% set unread = unread_outcomes + ('off_site',) %}
{% set counts = {
    'checked': "(outcome != '%s')::INT" % method.SELF_PROMOTION_ONLY,
    'scored': "(outcome = 'scored')::INT",
    'flags': "coalesce(red_flags, 0)",
    'unclear': "coalesce(unclear, 0)",
    'unread': "(outcome IN %s)::INT" % (unread,),
    'live': "(page_type IS NOT NULL OR outcome IN %s)::INT" % (unread,),
    'read': "(page_type IS NOT NULL OR outcome = 'unjudged')::INT",
    'out_of_reach': "(outcome IN ('not_english', 'not_a_page'))::INT",
    'kept': "(last_read IS NOT NULL)::INT",
} %}
WITH spans AS (
    SELECT domain, run, until, {% for name, count in counts.items() %}sum({{ count }})::INT AS {{ name }}, {% endfor %}
    FROM versions WHERE outcome != 'removed' GROUP BY domain, run, until
),
-- A version adds to the figures when it begins and is taken off when it ends.
steps AS (
    SELECT domain, run, {% for name in counts %}sum({{ name }})::INT AS {{ name }}, {% endfor %}
    FROM (
        SELECT * EXCLUDE until FROM spans
        UNION ALL
        SELECT domain, until, {% for name in counts %}-{{ name }}, {% endfor %} FROM spans WHERE until IS NOT NULL
    )
    GROUP BY domain, run
),
figures AS (
    SELECT
        domain, run AS checked_in, status, listed, partly_discovered, kind = 'snapshot' AS is_snapshot,
        lead(run) OVER so_far AS checked_next,
        {% for name in counts %}coalesce(sum({{ name }}) OVER so_far, 0)::INT AS {{ name }}, {% endfor %}
    FROM companies JOIN editions USING (run) LEFT JOIN steps USING (domain, run)
    WINDOW so_far AS (PARTITION BY domain ORDER BY run)
),
judged AS (
    SELECT
        *,
        partly_discovered
            OR unread * {{ method.DOUBT_ONE_IN }} > live
            OR unclear * {{ method.DOUBT_ONE_IN }} > scored * {{ keys | length }} AS doubtful,
        CASE WHEN is_snapshot OR status != 'ok' AND kept = 0 THEN 'not_measured'
             WHEN read = 0 AND unread + out_of_reach > 0 THEN 'not_measured'
             WHEN scored = 0 THEN if(doubtful, 'too_unclear', 'no_comparisons')
             WHEN scored < {{ method.MIN_SCORED_PAGES }} THEN 'too_few_pages'
             WHEN flags <= scored * {{ method.FAIR_FLAGS_PER_PAGE }} THEN if(doubtful, 'too_unclear', 'fair_player')
             ELSE 'ranked' END AS standing
    FROM figures WHERE listed
)
SELECT
    judged.*, run,
    CASE WHEN standing = 'ranked' THEN
        row_number() OVER (PARTITION BY run, standing ORDER BY flags DESC, scored DESC, domain) END AS rank
FROM judged JOIN editions ON run >= checked_in AND run < coalesce(checked_next, 2147483647)
