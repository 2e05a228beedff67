-- Spellings of one category that differ only in case or in what joins their words count as one.
WITH members AS (
    SELECT
        *,
        trim(regexp_replace(replace(replace(lower(strip_accents(category)), '+', '-plus-'), '#', '-sharp-'),
            '[\s_,/&:;-]+', '-', 'g'), '-') AS spelling,
        CASE WHEN standing IN ('ranked', 'fair_player') THEN
            greatest(red_flags_per_page, per(distinct_red_flags, distinct_pages)) END AS called_rate,
        red_flags_per_page AS own_rate
    FROM leaderboard WHERE category IS NOT NULL
),
extremes AS (
    SELECT *, min(called_rate) OVER peers AS lowest, max(called_rate) OVER peers AS highest
    FROM members WINDOW peers AS (PARTITION BY spelling)
),
grouped AS (
    SELECT
        spelling,
        coalesce(nullif(trim(regexp_replace(spelling, '[^\pL\pN]+', '-', 'g'), '-')[:60], ''), 'other') AS plain_slug,
        min(category) AS name,
        list(domain ORDER BY domain) AS domains,
        count(*) FILTER (competitor_comparisons_scored > 0) AS companies_scored,
        sum(competitor_comparisons_scored) AS pages_scored,
        coalesce(sum(red_flags_total), 0) AS red_flags,
        per(red_flags, pages_scored) AS red_flags_per_page,
        count(called_rate) AS companies_called,
        json_group_object(domain, CASE WHEN called_rate > own_rate THEN called_rate END) AS rates_without_copies,
        -- Only a company that could be called is fairest or least fair, and ties are all named.
        coalesce(list(domain ORDER BY domain) FILTER (called_rate = lowest AND lowest < highest), []) AS fairest,
        coalesce(list(domain ORDER BY domain) FILTER (called_rate = highest AND lowest < highest), []) AS least_fair
    FROM extremes GROUP BY spelling
)
SELECT
    CASE WHEN spelling = plain_slug OR count(*) OVER (PARTITION BY plain_slug) = 1 THEN plain_slug
         ELSE plain_slug || '-' || md5(spelling)[:6] END AS slug,
    * EXCLUDE (spelling, plain_slug)
FROM grouped ORDER BY slug
