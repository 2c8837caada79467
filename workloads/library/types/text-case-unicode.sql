-- Changes the case of ASCII, Latin and Greek strings in the built-in collation.
-- requires: 17
\set size 1500
CREATE TABLE t AS
SELECT repeat('The Quick Élan ΟΔΟΣ ', 1 + i % 10) COLLATE pg_c_utf8 AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(lower(s)), count(upper(s)), count(initcap(s)) FROM t;
