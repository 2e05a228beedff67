-- Redefines `companies` and `observations`, for every other query, as companies.yml now has them.
ALTER VIEW companies RENAME TO stored_companies;
ALTER VIEW observations RENAME TO stored_observations;

-- Those that are off the list, though no run has dropped them yet.
CREATE TABLE taken_down AS
    SELECT domain FROM stored_companies ANTI JOIN given_domains USING (domain)
    GROUP BY domain HAVING arg_max(listed, run);

CREATE TABLE companies AS
WITH renamed AS (
    SELECT stored.* REPLACE (coalesce(listed_as, domain) AS domain)
    FROM stored_companies AS stored LEFT JOIN given_domains USING (domain)
    -- The run that drops a former domain does not drop the company.
    WHERE listed OR domain = coalesce(listed_as, domain)
    QUALIFY row_number() OVER (PARTITION BY coalesce(listed_as, domain), run ORDER BY domain != listed_as, domain) = 1
),
last_run AS (
    SELECT max(run) AS run FROM runs WHERE day <= getvariable('as_of')
)
-- What the list leaves blank stays only where a release gave it, or it is a name that was learned.
SELECT renamed.* REPLACE (
    {% for column in ('company', 'product_names', 'category', 'aliases', 'not_mentions') %}
    CASE WHEN len(given.{{ column }}) > 0 OR given.domain IS NOT NULL AND kind = 'update'
        {% if loop.index <= 2 %}AND renamed.naming = 'given'{% endif %}
        THEN given.{{ column }} ELSE renamed.{{ column }} END AS {{ column }}{{ ',' if not loop.last }}
    {% endfor %}
)
FROM renamed JOIN runs USING (run) LEFT JOIN given_companies AS given USING (domain)
WHERE NOT (domain IN (FROM taken_down) AND renamed.run IN (FROM last_run))
UNION ALL BY NAME
SELECT domain, run, false AS listed FROM taken_down, last_run;

{% if has_moves %}
-- A former domain's pages end when the company is first checked without it.
CREATE TABLE moves_of_domain AS
    SELECT former.domain, listed_as, min(later.run) AS ended
    FROM (SELECT domain, max(run) AS run FROM stored_companies WHERE listed GROUP BY domain) AS former
    JOIN given_domains USING (domain)
    LEFT JOIN companies AS later ON later.domain = listed_as AND later.run > former.run AND later.listed
    WHERE former.domain != listed_as
    GROUP BY ALL;

CREATE TABLE moved_observations AS
    SELECT * EXCLUDE precedence FROM (
        SELECT *, 1 AS precedence FROM stored_observations WHERE domain IN (SELECT listed_as FROM moves_of_domain)
        UNION ALL
        SELECT seen.* REPLACE (listed_as AS domain), 2 FROM stored_observations AS seen JOIN moves_of_domain USING (domain)
        UNION ALL
        SELECT seen.* REPLACE (listed_as AS domain, ended AS run, true AS removed), 3
        FROM stored_observations AS seen JOIN moves_of_domain USING (domain) WHERE ended IS NOT NULL
        QUALIFY seen.run = max(seen.run) OVER (PARTITION BY seen.domain, url) AND NOT seen.removed
    )
    QUALIFY row_number() OVER (PARTITION BY domain, url, run ORDER BY precedence, verdict_key) = 1;
{% endif %}

CREATE VIEW observations AS
FROM (
    FROM stored_observations
    {% if has_moves %}
    WHERE domain NOT IN (SELECT unnest([domain, listed_as]) FROM moves_of_domain)
    UNION ALL FROM moved_observations
    {% endif %}
)
-- An excluded page leaves the past too, or the changes and feeds would still show it.
{% if has_exclusions %}ANTI JOIN excluded_pages USING (domain, url){% endif %};
