-- What changed for each company in each edition.
SELECT moves.* EXCLUDE was_checked, company, sample
FROM moves JOIN leaderboard USING (domain)
WHERE cause IS NOT NULL
ORDER BY run DESC, became_fair DESC, cause = 'others', cause = 'first_check',
    if(cause IN ('first_check', 'others'), after.rank, 0) NULLS LAST,
    if(cause = 'first_check', list_position({{ method.STANDINGS | list }}, after.standing), 0),
    abs(after.red_flags - coalesce(before.red_flags, 0)) DESC, domain
