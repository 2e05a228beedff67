-- Each rival that a scored page names, with the sites that the page links to.
SELECT domain, url, unnest(rivals) AS name, linked_sites
FROM (SELECT domain, url, run, verdict_key FROM current_pages WHERE outcome = 'scored')
JOIN (SELECT verdict_key, rivals FROM verdicts WHERE len(rivals) > 0) USING (verdict_key)
LEFT JOIN (SELECT domain, url, run, linked_sites FROM observations) USING (domain, url, run)
