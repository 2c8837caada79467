-- Runs semi, anti and left joins as nested loops in which most outer rows find no match.
\set size 400
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT i AS a FROM generate_series(1, 100) i;
VACUUM ANALYZE t, u;
\timing on
SELECT count(*) FROM t WHERE EXISTS (SELECT FROM u WHERE u.a > t.a);
SELECT count(*) FROM t WHERE NOT EXISTS (SELECT FROM u WHERE u.a > t.a);
SELECT count(u.a) FROM t LEFT JOIN u ON u.a > t.a;
\timing off
