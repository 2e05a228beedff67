-- The pages that a judge has read here, with their publisher's names and the editor's answers.
SELECT
    domain, url, verdict_key, text_hash, text_version, judge, model, method_version, outcome,
    if(company = domain, '', company) AS company, product_names,
    map_from_entries([(each.subject, each.value) FOR each IN list_concat(corrections, checked)]) AS decided,
    corrections IS NULL AND checked IS NULL AND awaiting IS NULL AS is_untouched
FROM current_pages
JOIN (SELECT domain, url, run, text_hash FROM observations) USING (domain, url, run)
JOIN (SELECT domain, company, product_names FROM leaderboard) USING (domain)
WHERE page_type IS NOT NULL AND NOT imported
ORDER BY domain, url
