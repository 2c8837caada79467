-- Folds and changes case with the full Unicode mappings.
-- requires: 18
\set size 800
CREATE TABLE t AS
SELECT repeat('Große Straße ΟΔΟΣ ok ', 1 + i % 10) COLLATE pg_unicode_fast AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(casefold(s)), count(lower(s)), count(upper(s)), count(initcap(s)) FROM t;
