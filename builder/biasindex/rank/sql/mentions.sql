-- Which indexed rival each page is about.
WITH not_names AS (
    SELECT domain AS rival, squashed(unnest(not_mentions)) AS name
    FROM (FROM companies SEMI JOIN editions USING (run) QUALIFY run = max(run) OVER (PARTITION BY domain))
),
names AS (
    SELECT squashed(name) AS name, min(domain) AS rival
    FROM leaderboard, unnest([company, domain] || product_names || aliases) AS known(name)
    GROUP BY 1
    -- A name that two companies share points to neither.
    HAVING count(DISTINCT domain) = 1
),
named AS (
    SELECT domain, url, unnest(rivals) AS spelling
    FROM current_pages JOIN (SELECT verdict_key, rivals FROM verdicts WHERE len(rivals) > 0) USING (verdict_key)
    WHERE outcome = 'scored'
),
-- An imported or unscored page names no rivals. A name in its address or title counts only beside a word of
-- comparison, because many brands are ordinary words.
cut AS (
    SELECT domain, url, string_split_regex(
        lower(concat_ws(' ~ ', url[9 + position('/' IN url[9:]):], title)),
        '\b(vs|versus|compare|comparisons?|alternatives?([ -]to)?|competitors|from)\b'
    ) AS parts
    FROM current_pages WHERE if(outcome = 'scored', imported, outcome NOT IN ('redirected', 'copy'))
),
sides AS (
    SELECT domain, url, unnest(parts[2:]) AS part, true AS follows FROM cut
    UNION ALL
    SELECT domain, url, unnest(parts[:-2]), false FROM cut
),
inferred AS (
    SELECT domain, url, unnest(if(follows,
        [words[1], words[1] || words[2], words[1] || words[2] || words[3]],
        [words[-1], words[-2] || words[-1], words[-3] || words[-2] || words[-1]]
    )) AS name
    FROM (SELECT *, list_filter(string_split(translate(part, '-_/.:,?!()|', '           '), ' '), lambda word: word != '') AS words FROM sides)
)
SELECT domain, url, rival, inferred, min(name) AS name, list(spelling) AS spellings
FROM (
    SELECT domain, url, squashed(spelling) AS name, spelling, false AS inferred FROM named
    UNION ALL
    SELECT domain, url, name, name, true FROM inferred
) JOIN names USING (name)
ANTI JOIN not_names USING (rival, name)
-- "Pitch" is no mention where it only begins or ends a name that is ruled out, such as "pitch deck".
ANTI JOIN (FROM inferred JOIN not_names USING (name)) USING (domain, url, rival)
WHERE rival != domain
GROUP BY ALL
