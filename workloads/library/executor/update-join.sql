-- Updates indexed rows from a join, and assigns two columns from one subquery.
\set size 1200
CREATE TABLE t (a int PRIMARY KEY, b int, c int);
CREATE INDEX ON t ((b + 1));
CREATE TABLE source AS SELECT i AS a, -i AS b FROM generate_series(1, :size) i;
INSERT INTO t SELECT i, 0, 0 FROM generate_series(1, :size) i;
SET enable_mergejoin = off;
SET enable_nestloop = off;
\timing on
UPDATE t SET (b, c) = (SELECT s.b, t.c + 1) FROM source s WHERE s.a = t.a;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0, 0 FROM generate_series(1, :size) i;
