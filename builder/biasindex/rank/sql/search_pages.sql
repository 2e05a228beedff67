-- Every page as the look-up and a company's filter need it. An answer is its first letter.
-- A reader pastes the address that their browser ended at, which is `final_url` after a redirect.
SELECT domain, concat_ws(' ', url, final_url), title, to_json({
    domain: domain, url: url, title: title[:200], id: result_id(url),
    answers: {% for q in qs %}{{ q }}[1]{{ ' || ' if not loop.last }}{% endfor %}, rivals: rivals,
    final_url: final_url, first: self_promotion = 'found'
})::VARCHAR
FROM current_pages LEFT JOIN (SELECT verdict_key, rivals FROM verdicts WHERE len(rivals) > 0) USING (verdict_key)
LEFT JOIN (SELECT domain, url, run, final_url FROM observations WHERE final_url != url AND verdict_key IS NOT NULL)
    USING (domain, url, run)
ORDER BY domain, url
