-- Each correction, bound to its own text: the one that it names, or that the page had on its date.
WITH nearest AS (
    FROM correction_texts QUALIFY distance = min(distance) OVER (PARTITION BY position)
),
dated AS (
    SELECT
        position,
        list_append(
            coalesce(list({text: text_version, wording: coalesce(wording_hash, text_version)} ORDER BY run DESC)
                FILTER (texts.day = given.day), []),
            arg_max({text: text_version, wording: coalesce(wording_hash, text_version)}, run) FILTER (texts.day < given.day)
        ) AS that_day,
        arg_min(text_version, run) AS first_text,
        arg_max(text_version, run) AS latest_text
    FROM nearest AS texts JOIN given_corrections AS given USING (position)
    GROUP BY position
),
bound AS (
    SELECT
        given.*, latest_text,
        CASE WHEN pinned_text != '' THEN pinned_text
             WHEN list_unique([each.wording FOR each IN that_day]) <= 1 THEN coalesce(that_day[1].text, first_text)
        END AS text_version
    FROM given_corrections AS given LEFT JOIN dated USING (position)
    WHERE given.day <= getvariable('as_of')
)
SELECT
    bound.*, own.url AS own_url, own.wording_hash, own.sketch, own.verdict_key, own.quoted AS own_quoted,
    -- A held run may be replaced, and its texts lost. What was ruled on them is then as if they were rewritten.
    coalesce(min(own.run) OVER (PARTITION BY position), before_run - 1) AS own_run,
    coalesce(own.said, if(is_check, value, 'unclear')) AS own_said,
    own.run IS NULL AND before_run > (SELECT coalesce(max(run), 0) FROM editions) AS is_held,
    NOT bool_or(own.quote_found) OVER (PARTITION BY position) AS misquoted
FROM bound LEFT JOIN correction_texts AS own USING (position, text_version)
-- The verdict that the editor saw.
QUALIFY row_number() OVER (PARTITION BY position ORDER BY own.distance, own.day > bound.day, abs(own.day - bound.day), -own.run) = 1
