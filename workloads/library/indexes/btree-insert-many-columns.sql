-- Inserts into a B-tree of eight types, whose keys differ only in the last columns.
\set size 2500
CREATE TABLE source AS
SELECT 1::smallint AS a, true AS b, 'open'::text AS c, NULL::int AS d, date '2020-01-01' AS e,
       0.5::float8 AS f, i / 50 * 1.5 AS g, hashint4(i)::bigint AS h
FROM generate_series(1, :size) i;
CREATE TABLE t (LIKE source);
CREATE INDEX ON t (a, b, c, d, e, f, g, h);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
