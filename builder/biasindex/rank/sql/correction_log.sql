-- Every correction, newest first, with its fate and the company whose page it is about, if that is still listed.
WITH outcomes AS (
    SELECT
        position, bool_or(changes) AS has_effect, bool_or(counts OR counted_once) AS counts,
        arg_max({domain: domain, url: url, holds: holds, awaits: awaits, is_last: is_last AND NOT counted_once, replaced_on: replaced_on}, (run, holds, url)) AS latest
    FROM rulings GROUP BY position
)
SELECT
    position, place, coalesce(latest.url, made.url) AS url, subject, value, reason, day, text_version, latest_text,
    is_check AND NOT coalesce(has_effect, false) AS only_confirms, misquoted,
    quote != '' AND NOT is_sealed AND misquoted IS NULL AS quote_waits,
    CASE WHEN is_held THEN 'held'
         WHEN latest_text IS NULL THEN 'unmatched'
         WHEN text_version IS NULL THEN 'ambiguous'
         WHEN own_run IS NULL THEN 'unknown_text'
         WHEN NOT counts THEN 'not_scored'
         WHEN NOT has_effect AND NOT is_check THEN 'no_effect'
         WHEN latest.replaced_on = day AND latest.holds AND NOT is_check THEN 'overridden'
         WHEN NOT latest.is_last THEN 'replaced'
         WHEN latest.holds THEN 'applied'
         WHEN latest.awaits THEN 'awaiting'
         ELSE 'lapsed' END AS fate,
    page.domain, result_id(page.url) AS id
FROM corrections AS made
LEFT JOIN outcomes USING (position)
LEFT JOIN (SELECT domain, url FROM current_pages) AS page ON page.domain = latest.domain AND page.url = latest.url
ORDER BY day DESC, position
