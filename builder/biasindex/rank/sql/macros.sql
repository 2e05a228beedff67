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
CREATE MACRO withheld_reason(question, p, stated, withheld, awaiting) AS
    CASE WHEN list_contains(awaiting, question) THEN '{{ method.AWAITING_EDITOR }}'
         WHEN p IS NULL AND stated[question] IS NULL THEN coalesce(withheld[question], 'no_answer') END;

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
-- rivals, a quote must name this one, not as a yardstick ("slow next to Bolt"), and none of them.
CREATE MACRO said_of_rival(evidence, spellings, rivals) AS
    list_filter(evidence, lambda said: said.kind != 'admission' AND CASE WHEN list_has_all(spellings, rivals) THEN true
        ELSE list_distinct(list_transform(
            list_filter(rivals, lambda name: contains(spaced(concat_ws(' ', said.quote, said.row, said.column)), spaced(name))),
            lambda name: list_contains(spellings, name)
        )) = [true] AND NOT list_bool_or(list_transform(spellings, lambda name: contains(
            regexp_replace(spaced(said.quote), ' (than|(un)?like|next to|beside|compared (to|with)) ', ' ~ ', 'gi'), '~' || spaced(name)
        ))) END);

-- The model's quotes, without those of the questions on which the editor has the last word.
-- Uneven scrutiny repeats the admissions and attacks of the questions before it, so those go there too.
CREATE MACRO standing_evidence(evidence, unquoted) AS
    CASE WHEN unquoted IS NULL THEN evidence
         ELSE list_filter(evidence, lambda said: NOT list_has_any(unquoted, [said.question, CASE said.kind
            WHEN 'admission' THEN 'no_admitted_weakness' WHEN 'vague' THEN 'vague_attacks'
            WHEN 'specific' THEN 'vague_attacks' END])) END;

-- The same for the ways in which a person may write one address, such as the site's own.
CREATE MACRO address(url) AS
    rtrim(regexp_replace(lower(coalesce(try(url_decode(url)), url)), '^https?://(www\.)?|(\?utm_[^&#]*(&utm_[^&#]*)*)?(#.*)?$', '', 'g'), '/');

CREATE MACRO type_is_unsure(imported, confidence) AS
    NOT imported AND exact(confidence) < {{ method.PAGE_TYPE_SURE_AT }}::DOUBLE;

-- What a row of `verdicts` says on a subject, in the words of a correction.
CREATE MACRO model_answer(subject, verdict) AS CASE subject
    {% for key in keys %}WHEN '{{ key }}' THEN coalesce(verdict.stated['{{ key }}'], answer(verdict.{{ key }})) {% endfor %}
    WHEN 'page_type' THEN
        if(type_is_unsure(verdict.imported, verdict.page_type_confidence), 'unclear', coalesce(verdict.page_type, 'unclear'))
    ELSE CASE WHEN verdict.own_position IS NULL THEN 'unclear'
              WHEN verdict.promotion_confidence IS NULL OR verdict.page_type = 'own_products' THEN 'no'
              ELSE if(verdict.own_position = 1, 'yes', 'second') END END;

CREATE MACRO accuses(value) AS value IN ('yes', '{{ method.COMPARISON }}');
