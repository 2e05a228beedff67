-- Every listed company's figures, standing, badge and rank after every run.
{# The fair-player test reads these twice: as they are, and with each distinct text counted once. #}
{% set tested = {
    'scored': "(outcome = 'scored')::INT",
    'flags': "coalesce(red_flags, 0)",
    'unclear': "coalesce(unclear, 0)",
    'expected': "coalesce(expected_flags, 0)",
    'at_most': "coalesce(red_flags + unclear, 0)",
} %}
{% set counts = dict(tested, **{
    'live': "(page_type IS NOT NULL OR outcome IN %s)::INT" % (unread_outcomes,),
    'checked': "(outcome != '%s')::INT" % method.SELF_PROMOTION_ONLY,
    'unread': "(outcome IN %s)::INT" % (unread_outcomes,),
    'read': "(page_type IS NOT NULL OR outcome = 'unjudged')::INT",
    'out_of_reach': "(outcome = 'not_english')::INT",
    'kept': "(last_read IS NOT NULL)::INT",
    'unseen': "(outcome = 'scored' AND seen_in_browser IS false)::INT",
    'badgeable': "(page_type IS NOT NULL AND seen_in_browser IS NOT false)::INT",
    'corrected': "(corrections IS NOT NULL)::INT",
}) %}
{% set columns = counts | list + tested | map('replace', '', 'copied_', 1) | list %}
{% set allowed = method.FAIR_FLAGS_PER_PAGE %}
{% macro either(test) %}({{ test.format('') }} OR {{ test.format('distinct_') }}){% endmacro %}
WITH texts AS NOT MATERIALIZED (
    FROM versions WHERE outcome = 'scored'
),
copies AS (
    FROM texts SEMI JOIN (SELECT text_id FROM texts GROUP BY ALL HAVING min(url) != max(url)) USING (text_id)
),
-- What a text's copies add beyond the worst of them, from each run in which one came or went.
copied AS (
    SELECT
        moment.domain, moment.run, lead(moment.run) OVER (PARTITION BY moment.text_id ORDER BY moment.run) AS until,
        {% for name, count in tested.items() %}sum({{ count }}) - max({{ count }}) AS copied_{{ name }}, {% endfor %}
    FROM (SELECT DISTINCT domain, text_id, unnest([run, until]) AS run FROM copies) AS moment
    LEFT JOIN copies ON copies.text_id = moment.text_id
        AND moment.run >= copies.run AND moment.run < coalesce(copies.until, 2147483647)
    WHERE moment.run IS NOT NULL
    GROUP BY moment.domain, moment.text_id, moment.run
),
spans AS (
    SELECT domain, run, until, {% for name, count in counts.items() %}sum({{ count }}) AS {{ name }}, {% endfor %}
    FROM versions WHERE outcome != 'removed' GROUP BY domain, run, until
    UNION ALL BY NAME FROM copied
),
-- A span adds to the figures when it begins and is taken off when it ends.
steps AS (
    SELECT domain, run, {% for name in columns %}sum({{ name }}) AS {{ name }}, {% endfor %}
    FROM (
        SELECT domain, run, {{ columns | join(', ') }} FROM spans
        UNION ALL
        SELECT domain, until, -{{ columns | join(', -') }} FROM spans WHERE until IS NOT NULL
    )
    GROUP BY domain, run
),
figures AS (
    SELECT
        domain, run AS checked_in, status, listed, partly_discovered, naming = 'in_doubt' AS names_in_doubt,
        kind = 'snapshot' AS is_snapshot, format_version,
        lead(run) OVER so_far AS checked_next,
        {% for name in columns %}
        coalesce(sum({{ name }}) OVER so_far, 0){{ '::INT' if 'expected' not in name }} AS {{ name }},
        {% endfor %}
    FROM companies JOIN editions USING (run) LEFT JOIN steps USING (domain, run)
    WINDOW so_far AS (PARTITION BY domain ORDER BY run)
),
judged AS (
    SELECT
        *,
        {% for name in tested %}{{ name }} - copied_{{ name }} AS distinct_{{ name }}, {% endfor %}
        -- Neither copies nor pages that are no comparison dilute the doubt about a company's comparisons.
        unread * {{ method.DOUBT_ONE_IN }} > if(scored > 0, distinct_scored + unread, live) AS too_much_unread,
        {{ either('{0}unclear * %s > {0}scored * %s' % (method.DOUBT_ONE_IN, keys | length)) }}
            OR {{ either('{0}expected > {0}scored * %s' % allowed) }} AS too_much_unclear,
        partly_discovered OR names_in_doubt OR too_much_unread OR too_much_unclear AS doubtful,
        CASE WHEN is_snapshot OR status != 'ok' AND kept = 0 THEN 'not_measured'
             WHEN read = 0 AND unread + out_of_reach > 0 THEN 'not_measured'
             WHEN scored = 0 THEN if(doubtful, 'too_unclear', 'no_comparisons')
             WHEN scored < {{ method.MIN_SCORED_PAGES }} THEN 'too_few_pages'
             WHEN {{ either('{0}flags > {0}scored * %s' % allowed) }} THEN 'ranked'
             WHEN distinct_scored < {{ method.MIN_SCORED_PAGES }} THEN 'too_few_pages'
             ELSE if(doubtful, 'too_unclear', 'fair_player') END AS standing,
        -- A badge assumes the worst of every answer that is unclear and every page that is unread.
        standing = 'fair_player' AND NOT
            {{ either('{0}at_most + unread * %s > ({0}scored + unread) * %s' % (keys | length, allowed)) }} AS beyond_doubt,
        beyond_doubt AND kept = 0 AND unseen = 0 AS earns_badge,
        beyond_doubt OR standing = 'fair_player' AND status != 'ok' AS keeps_badge
    FROM figures WHERE listed
),
badged AS (
    SELECT
        *,
        coalesce(max(checked_in) FILTER (earns_badge) OVER so_far, 0)
            > coalesce(max(checked_in) FILTER (NOT keeps_badge) OVER so_far, 0) AS badge,
        -- A badge may have been embedded before a correction took it back, or under the rules of format 1.
        earns_badge OR (corrected > 0 OR format_version = 1) AND unseen = 0 AND standing != 'not_measured'
            AND scored + corrected >= {{ method.MIN_SCORED_PAGES }}
            AND at_most - corrected * {{ keys | length }} <= (scored + corrected) * {{ allowed }} AS badge_has_address
    FROM judged WINDOW so_far AS (PARTITION BY domain ORDER BY checked_in)
)
SELECT
    badged.* EXCLUDE (copied_{{ tested | join(', copied_') }}), run,
    CASE WHEN standing = 'ranked' THEN
        row_number() OVER (PARTITION BY run, standing ORDER BY flags DESC, scored DESC, domain) END AS rank
FROM badged JOIN editions ON run >= checked_in AND run < coalesce(checked_next, 2147483647)
