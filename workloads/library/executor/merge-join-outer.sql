-- Runs full, left, anti and semi merge joins on two keys, with nulls and unmatched rows.
\set size 6000
CREATE TABLE t AS
  SELECT nullif(i / 2, 7) AS a, nullif(i % 3, 0) AS b FROM generate_series(1, :size) i;
CREATE TABLE u AS SELECT nullif(i, 9) AS a, nullif(i % 4, 0) AS b FROM generate_series(1, :size) i;
CREATE INDEX ON t (a, b);
CREATE INDEX ON u (a, b);
VACUUM t, u;
SET enable_hashjoin = off;
SET enable_nestloop = off;
SET enable_sort = off;
SET enable_hashagg = off;
\timing on
SELECT count(*) FROM t FULL JOIN u USING (a, b);
SELECT count(t.a) FROM u LEFT JOIN t USING (a, b);
SELECT count(*) FROM t WHERE NOT EXISTS (SELECT FROM u WHERE (u.a, u.b) = (t.a, t.b));
SELECT count(*) FROM t WHERE EXISTS (SELECT FROM u WHERE u.a = t.a AND u.b <> t.b);
\timing off
