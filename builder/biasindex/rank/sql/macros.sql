CREATE MACRO exact(p) AS round(p, {{ method.PROBABILITY_DIGITS }});

CREATE MACRO answer(p) AS
    CASE WHEN exact(p) >= {{ method.YES_AT }}::DOUBLE THEN 'yes'
         WHEN exact(p) <= {{ method.NO_AT }}::DOUBLE THEN 'no'
         ELSE 'unclear' END;

-- Three decimals, without rounding an unclear answer onto a threshold.
CREATE MACRO shown(p) AS
    CASE WHEN round(p, 3) = {{ method.YES_AT }}::DOUBLE AND answer(p) = 'unclear' THEN {{ method.YES_AT }} - 0.001
         WHEN round(p, 3) = {{ method.NO_AT }}::DOUBLE AND answer(p) = 'unclear' THEN {{ method.NO_AT }} + 0.001
         ELSE round(p, 3) END;

-- Why the model gave no answer to a question, or null if it gave one.
CREATE MACRO withheld_reason(question, p, stated, withheld) AS
    CASE WHEN p IS NULL AND stated[question] IS NULL THEN coalesce(withheld[question], 'no_answer') END;

CREATE MACRO per(part, whole) AS round(part / nullif(whole, 0), 2);

CREATE MACRO percent(part, whole) AS round(100 * part / nullif(whole, 0))::INT;

-- A result's anchor. It depends on the address alone, so links to it last.
CREATE MACRO result_id(url) AS 'p-' || md5(url)[:10];

-- Names the text that was judged. An imported row may have no hash of it.
CREATE MACRO version_of(text_hash, verdict_key) AS coalesce(text_hash, verdict_key)[:12];

CREATE MACRO squashed(name) AS regexp_replace(lower(name), '[^\pL\pN]+', '', 'g');

-- A spreadsheet runs a cell that starts like a formula, and a terminal obeys control characters.
CREATE MACRO inert_cell(text) AS
    regexp_replace(regexp_replace(text, '[\x00-\x1f\x7f-\x9f]', ' ', 'g'), '^(\s*[=+@-])', '''\1');

CREATE MACRO spaced(text) AS ' ' || trim(regexp_replace(text, '[^\pL\pN]+', ' ', 'g')) || ' ';

-- The quotes that are surely about one rival, which the page calls by `spellings`. On a page with other
-- rivals, a quote must name this one and none of them.
CREATE MACRO said_of_rival(evidence, spellings, rivals) AS
    list_filter(evidence, lambda said: said.kind != 'admission' AND CASE WHEN list_has_all(spellings, rivals) THEN true
        ELSE list_distinct(list_transform(
            list_filter(rivals, lambda name: contains(spaced(concat_ws(' ', said.quote, said.row, said.column)), spaced(name))),
            lambda name: list_contains(spellings, name)
        )) = [true] END);

-- Quotes away from their result can't show that the answer they support was overruled.
CREATE MACRO standing_evidence(evidence, corrections) AS
    CASE WHEN corrections IS NULL THEN evidence ELSE list_filter(evidence,
        lambda said: NOT list_contains(list_transform(corrections, lambda made: made.subject), said.question)) END;
