-- What each correction does to each state of its page: it holds, or it has lapsed and `awaits` the editor,
-- or the model's answer stands again. Of several on one answer, the one that `is_last` decides.
WITH compared AS (
    SELECT
        made.* EXCLUDE (url, text_version, verdict_key, wording_hash, sketch),
        domain, texts.url, title, run, texts.day AS edition_day, said, said_type,
        coalesce(texts.text_version = made.text_version OR texts.wording_hash = made.wording_hash, false) AS is_same,
        coalesce(hamming(texts.sketch, made.sketch) <= {{ method.NEAR_TEXT_DIGITS }}, false) AS is_near,
        -- A page that was there before another was redirected to it has answers of its own.
        coalesce(distance < 2 OR texts.url = own_url OR first_judged > own_run, false) AS is_its_page,
        run > own_run AND is_its_page AS came_after,
        quote != '' AND coalesce(quote_found, is_sealed AND texts.text_version = made.text_version) AS shows_quote,
        is_same OR is_its_page AND coalesce(CASE
            -- One new sentence can clear a flag, so the judge must have found nothing new against it.
            WHEN value = 'yes' THEN coalesce(quote_found, is_near) AND (said = 'yes'
                OR said = own_said AND list_has_all(own_quoted, quoted) AND (said != 'unclear' OR quote_found))
            ELSE coalesce(quote_found, is_near AND (value != own_said OR said = own_said))
        END, false) AS holds,
        NOT holds AND accuses(said) AND NOT accuses(value)
            AND (accuses(own_said) OR own_said = 'unclear' OR is_near) AS awaits
    FROM corrections AS made JOIN correction_texts AS texts USING (position)
    WHERE own_run IS NOT NULL AND is_held IS NOT true
),
weighed AS (
    SELECT
        *,
        -- It gives way to a decision on this very text, and its lapse does not undo a like one that holds.
        coalesce(NOT is_same AND bool_or(is_same) OVER in_turn
            OR NOT holds AND lag(value) OVER in_turn = value AND (NOT awaits OR lag(holds) OVER in_turn), false) AS is_moot
    FROM compared WHERE holds OR came_after
    WINDOW in_turn AS (PARTITION BY domain, url, run, subject ORDER BY day, position)
),
ordered AS (
    SELECT
        *, CASE WHEN holds THEN value WHEN awaits THEN 'unclear' ELSE said END AS result,
        coalesce(lag(result) OVER in_turn, said) AS result_before,
        lead(day) OVER in_turn AS replaced_on, NOT is_moot AND replaced_on IS NULL AS is_last
    FROM weighed
    WINDOW in_turn AS (PARTITION BY domain, url, run, subject, is_moot ORDER BY day, position)
),
retyped AS (
    SELECT domain, url, run, result AS ruled_type, position AS type_position, place AS type_place
    FROM ordered WHERE subject = 'page_type' AND is_last
)
SELECT
    ordered.*,
    holds AND NOT is_moot AND (value != said OR value != result_before) AS changes,
    -- Only a page that is scored has the five answers. It `counted_once` if a later entry took the page out.
    subject NOT IN {{ keys }} OR coalesce(ruled_type, said_type) = '{{ method.COMPARISON }}' AS counts,
    coalesce(NOT counts AND type_position > position AND type_place != place, false) AS counted_once
FROM ordered LEFT JOIN retyped USING (domain, url, run)
