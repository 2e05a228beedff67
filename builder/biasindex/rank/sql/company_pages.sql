-- One company's page records, for a look-up that should not pay for every other company's.
WITH current_pages AS (FROM main.current_pages WHERE domain = $domain)
FROM ({% include 'page_records.sql' %})
