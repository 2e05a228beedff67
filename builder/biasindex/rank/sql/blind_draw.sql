-- The next page of the blind sample. The order is random but fixed, so no reload can draw an easier page.
SELECT url FROM ({% include 'judged_texts.sql' %}) WHERE is_untouched
ORDER BY md5(url || text_version) LIMIT 1 OFFSET $passed
