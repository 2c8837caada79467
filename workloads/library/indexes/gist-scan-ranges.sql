-- Searches a GiST index on ranges with each operator, for elements, ranges and multiranges.
-- requires: 14
\set size 3000
CREATE TABLE t AS SELECT int4range(i, i + i % 20) AS a FROM generate_series(1, :size) i;
CREATE INDEX ON t USING gist (a);
CREATE TABLE probe AS
SELECT k, int4range(k, k + 9) AS r, int4range(k + 40, k + 50) AS far,
       int4multirange(int4range(k, k + 3), int4range(k + 6, k + 9)) AS m
FROM generate_series(1, :size, :size / 30 + 1) k;
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a @> k OR a && r OR a @> r OR a = r OR a -|- r)),
       sum((SELECT count(*) FROM t WHERE a >> r AND a << far OR a &> r AND a &< far OR a <@ r)),
       sum((SELECT count(*) FROM t WHERE a && m OR a @> m OR a -|- m OR a >> m AND a << far))
FROM probe;
\timing off
