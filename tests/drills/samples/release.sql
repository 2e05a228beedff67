PRAGMA page_size = 512;
CREATE TABLE companies (slug, company, hosts, aliases, product_names, monitored, status);
INSERT INTO companies VALUES ('acme.example', 'Acme', '["www.acme.example"]', '[]', '["Acme Inbox"]', 1, 'ok');
CREATE TABLE pages (
    url, company_slug, title, text_hash, last_seen, page_type, p_best_at_everything, p_no_honest_exit,
    p_no_admitted_weakness, p_vague_attacks, p_uneven_scrutiny
);
INSERT INTO pages VALUES (
    'https://www.acme.example/vs/bolt', 'acme.example', 'Acme vs Bolt', 'ab12', '2026-10-29T10:00:00+00:00',
    'competitor_comparison', 0.9, 0.8, 0.2, 0.5, 0
);
