-- Spellings of one category that differ only in case or punctuation count as one.
SELECT
    coalesce(nullif(trim(regexp_replace(lower(strip_accents(category)), '[^\pL\pN]+', '-', 'g'), '-')[:60], ''), 'other') AS slug,
    min(category) AS name,
    list(domain ORDER BY domain) AS domains,
    sum(competitor_comparisons_scored) AS pages_scored,
    coalesce(sum(red_flags_total), 0) AS red_flags,
    per(red_flags, pages_scored) AS red_flags_per_page
FROM leaderboard WHERE category IS NOT NULL
GROUP BY slug ORDER BY slug
