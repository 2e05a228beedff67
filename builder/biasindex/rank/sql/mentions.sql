-- Which indexed rival each scored page is about.
WITH names AS (
    SELECT squashed(name) AS name, min(domain) AS rival
    FROM leaderboard, unnest([company, domain] || product_names || aliases) AS known(name)
    GROUP BY 1
    -- A name that two companies share points to neither.
    HAVING count(DISTINCT domain) = 1
),
named AS (
    SELECT domain, url, squashed(unnest(rivals)) AS name
    FROM current_pages JOIN (SELECT verdict_key, rivals FROM verdicts WHERE len(rivals) > 0) USING (verdict_key)
    WHERE outcome = 'scored'
),
-- An imported row names no rivals. A name in its address or title counts only beside a word of
-- comparison, because many brands are ordinary words.
wording AS (
    SELECT domain, url, unnest([regexp_replace(url, '^[^/]*//[^/]*', ''), title]) AS words
    FROM current_pages WHERE outcome = 'scored' AND imported
),
cut AS (
    SELECT words, string_split_regex(
        regexp_replace(lower(words), '\b(vs|versus|compare|comparisons?|alternatives?([ -]to)?|competitors|from)\b', '|', 'g'), '\|'
    ) AS parts
    FROM (SELECT DISTINCT words FROM wording WHERE words IS NOT NULL)
),
sides AS (
    SELECT words, unnest(parts) AS part, generate_subscripts(parts, 1) AS place, len(parts) AS places
    FROM cut WHERE len(parts) > 1
),
phrases AS (
    SELECT words, place, places, regexp_extract_all(part, '[\pL\pN]+') AS tokens FROM sides
),
inferred AS (
    SELECT words, name FROM (
        SELECT words, unnest([tokens[1], tokens[1] || tokens[2], tokens[1] || tokens[2] || tokens[3]]) AS name
        FROM phrases WHERE place > 1
        UNION ALL
        SELECT words, unnest([tokens[-1], tokens[-2] || tokens[-1], tokens[-3] || tokens[-2] || tokens[-1]])
        FROM phrases WHERE place < places
    ) SEMI JOIN names USING (name)
)
SELECT domain, url, rival, inferred, min(name) AS name
FROM (
    SELECT domain, url, name, false AS inferred FROM named
    UNION ALL
    SELECT domain, url, name, true FROM wording JOIN inferred USING (words)
) JOIN names USING (name)
WHERE rival != domain
GROUP BY ALL
