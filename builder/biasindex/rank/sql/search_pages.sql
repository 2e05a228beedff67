-- Every page as the look-up and a company's filter need it. An answer is its first letter.
SELECT domain, url, title, to_json({
    domain: domain, url: url, title: title[:200], id: result_id(url),
    answers: {% for q in qs %}{{ q }}[1]{{ ' || ' if not loop.last }}{% endfor %}, rivals: rivals
})::VARCHAR
FROM current_pages LEFT JOIN (SELECT verdict_key, rivals FROM verdicts WHERE len(rivals) > 0) USING (verdict_key)
ORDER BY domain, url
