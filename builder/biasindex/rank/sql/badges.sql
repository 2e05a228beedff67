-- Every company whose badge may be embedded somewhere, also if it is no longer listed.
WITH badged AS (
    SELECT domain FROM standings WHERE badge_has_address
    -- A deleted correction leaves no trace, so any listed company that corrections could give one may have had it.
    UNION SELECT domain FROM standings
    WHERE badgeable >= {{ method.MIN_SCORED_PAGES }} AND standing != 'not_measured'
        AND domain IN (SELECT domain FROM standings WHERE run = (SELECT max(run) FROM editions))
    -- An exclusion takes pages out of the past too, and with them a badge that they earned.
    UNION SELECT domain FROM excluded_pages
)
FROM badged
UNION SELECT unnest(aliases) FROM companies SEMI JOIN badged USING (domain)
ORDER BY domain
