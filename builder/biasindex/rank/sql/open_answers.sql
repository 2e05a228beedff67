-- Every judged page, with the answers that the editor has not ruled on and why each matters, weightiest first.
{% set reasons = ['disputed', 'decides', 'returned', 'new_flag', 'unclear', 'page_type', 'self_ranking', 'flag', 'other'] %}
{% set least, allowed = method.MIN_SCORED_PAGES, method.FAIR_FLAGS_PER_PAGE %}
{% macro over_the_line(count, more) %}({{ count }} + {{ more }} > scored * {{ allowed }}
    OR distinct_{{ count }} + {{ more }} > distinct_scored * {{ allowed }}){% endmacro %}
-- Which kinds of answer could move each company to another standing. Only standings.sql says whether one does.
WITH stakes AS (
    SELECT
        domain, scored >= {{ least }} AND standing != 'ranked' AS could_fall,
        could_fall AND (too_much_unclear OR {{ over_the_line('at_most', 0) }}) AS by_unclear,
        CASE standing WHEN 'ranked' THEN NOT {{ over_the_line('flags', -1) }}
            WHEN 'too_unclear' THEN too_much_unclear AND NOT {{ over_the_line('expected', -1) }} END AS by_flag,
        could_fall AND {{ over_the_line('flags', 1) }} OR standing = 'fair_player' AND {{ over_the_line('expected', 1) }} AS by_no_flag,
        CASE WHEN standing = 'ranked' THEN NOT {{ over_the_line('flags', -allowed) }}
             ELSE too_much_unread OR scored + unread >= {{ least }}
                AND (distinct_scored < {{ least }} OR {{ over_the_line('at_most', keys | length - allowed) }}) END AS by_type
    FROM standings WHERE run = (SELECT max(run) FROM editions)
),
arrivals AS (
    SELECT domain, url, min(versions.run) AS arrived
    FROM versions JOIN current_pages USING (domain, url, verdict_key) GROUP BY ALL
),
earlier AS (
    SELECT domain, url, arg_max([{{ qs | join(', ') }}], run) AS answers_before
    FROM versions JOIN arrivals USING (domain, url) WHERE run < arrived AND outcome = 'scored' GROUP BY ALL
),
returned AS (
    SELECT domain, url, run, list(subject) AS lapsed
    FROM rulings WHERE is_last AND NOT holds AND (awaits OR value != own_said) GROUP BY ALL
),
pages AS (
    SELECT
        *, day > (SELECT max(day) FROM editions) - 7 AS is_new,
        [each.subject FOR each IN list_concat(corrections, checked)] AS decided,
        outcome IN ('unclear_type', '{{ method.AWAITING_EDITOR }}') AS type_is_open
    FROM current_pages JOIN arrivals USING (domain, url)
    JOIN (SELECT run AS arrived, day FROM editions) USING (arrived)
    JOIN stakes USING (domain)
    LEFT JOIN earlier USING (domain, url)
    LEFT JOIN returned USING (domain, url, run)
    LEFT JOIN second_opinions USING (verdict_key)
),
weighed AS (
    SELECT
        domain, url, title, day AS since, red_flags, unclear,
        list_filter([
            {% for key in keys %}{% set q = qs[loop.index0] %}
            {subject: '{{ key }}', why: CASE
                WHEN {{ q }} IS NULL THEN NULL
                WHEN second['{{ key }}'] != {{ q }} THEN 'disputed'
                WHEN CASE {{ q }} WHEN 'unclear' THEN by_unclear WHEN 'yes' THEN by_flag ELSE by_no_flag END THEN 'decides'
                WHEN list_contains(lapsed, '{{ key }}') THEN 'returned'
                WHEN {{ q }} = 'yes' THEN if(is_new AND answers_before[{{ loop.index }}] IS DISTINCT FROM 'yes', 'new_flag', 'flag')
                ELSE if({{ q }} = 'unclear', 'unclear', 'other') END},
            {% endfor %}
            {subject: 'page_type', why: CASE
                WHEN accuses(second['page_type']) != (outcome = 'scored') THEN 'disputed'
                WHEN type_is_open AND by_type THEN 'decides'
                WHEN list_contains(lapsed, 'page_type') THEN 'returned'
                WHEN type_is_open THEN 'page_type'
                WHEN outcome != 'scored' AND page_type IS NOT NULL THEN 'other' END},
            {subject: 'self_promotion', why: CASE
                WHEN list_contains(lapsed, 'self_promotion') THEN 'returned'
                WHEN self_promotion = 'found' THEN 'self_ranking' END}
        ], lambda answer: answer.why IS NOT NULL AND NOT list_contains(decided, answer.subject)) AS open,
        list_min([list_position({{ reasons }}, answer.why) FOR answer IN open]) AS weight,
        -- One judge's flag against the other's plain no.
        {% for q in qs %}coalesce(list_sort([{{ q }}, second['{{ keys[loop.index0] }}']]) = ['no', 'yes'], false){{ ' OR ' if not loop.last }}{% endfor %} AS contradicted
    FROM pages
)
SELECT *, coalesce({{ reasons }}[weight], 'settled') AS why FROM weighed
