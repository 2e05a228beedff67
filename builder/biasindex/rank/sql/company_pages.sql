-- Some companies' page records, for a look-up that should not pay for every other company's.
WITH current_pages AS (FROM main.current_pages WHERE domain IN $domains)
FROM ({% include 'page_records.sql' %})
