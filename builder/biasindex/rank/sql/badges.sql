-- Every company whose badge may be embedded somewhere, also if it is no longer listed.
SELECT DISTINCT domain FROM standings WHERE badge_has_address ORDER BY domain
