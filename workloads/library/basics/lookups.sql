-- Parses, plans and runs many small lookups by primary key, one round trip each.
\set size 100
CREATE TABLE accounts (id int PRIMARY KEY, balance int, note text);
INSERT INTO accounts SELECT i, i % 100, md5(i::text) FROM generate_series(1, 2000) i;
VACUUM ANALYZE accounts;
\timing on
SELECT format('SELECT balance FROM accounts WHERE id = %s', i * 7919 % 2000 + 1)
FROM generate_series(1, :size) i \gexec
