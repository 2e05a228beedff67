-- Every company whose badge may be embedded somewhere, also if it is no longer listed.
WITH badged AS (
    SELECT domain FROM standings WHERE badge_has_address
    -- An exclusion takes pages out of the past too, and with them a badge that they earned.
    UNION SELECT domain FROM excluded_pages
)
FROM badged
UNION SELECT unnest(aliases) FROM companies SEMI JOIN badged USING (domain)
ORDER BY domain
