-- Changes the case of ASCII strings in the C collation.
\set size 500
CREATE TABLE t AS
SELECT repeat('The Quick brown FOX ', 1 + i % 20) AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(lower(s)), count(upper(s)), count(initcap(s)) FROM t, generate_series(1, 8) i;
