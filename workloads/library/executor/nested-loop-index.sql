-- Looks up a primary key for every outer row.
\set size 5000
CREATE TABLE t AS SELECT i AS a, 1 + abs(hashint4(i) % :size) AS b FROM generate_series(1, :size) i;
ALTER TABLE t ADD PRIMARY KEY (a);
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum(u.b) FROM t LEFT JOIN t u ON u.a = t.b;
\timing off
