-- The home page's worked example: of the ranked companies' pages, one with clear and mixed answers.
SELECT
    domain, company, url, title, result_id(url) AS id, red_flags, unclear,
    { {% for q in qs %}{{ q }}: {{ q }}, {% endfor %} } AS answers,
    { {% for key in keys %}q{{ loop.index }}: shown({{ key }}), {% endfor %} } AS probabilities
FROM current_pages JOIN (SELECT domain, company, rank FROM leaderboard WHERE rank <= 5) USING (domain)
WHERE outcome = 'scored' AND corrections IS NULL AND {{ keys | join(' + ') }} IS NOT NULL
ORDER BY unclear, abs(red_flags - 3), rank, url
LIMIT 1
