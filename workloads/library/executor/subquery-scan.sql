-- Passes rows up through five levels of subqueries that cannot be flattened.
\set size 10000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE VIEW v1 AS SELECT a FROM (SELECT a FROM t OFFSET 0) s WHERE a > 1;
CREATE VIEW v2 AS SELECT a FROM (SELECT a FROM v1 OFFSET 0) s WHERE a > 2;
CREATE VIEW v3 AS SELECT a FROM (SELECT a FROM v2 OFFSET 0) s WHERE a > 3;
CREATE VIEW v4 AS SELECT a FROM (SELECT a FROM v3 OFFSET 0) s WHERE a > 4;
\timing on
SELECT (SELECT count(*) FROM (SELECT a FROM v4 OFFSET 0) s WHERE a > i)
FROM generate_series(1, 3) i;
\timing off
