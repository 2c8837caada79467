-- Builds a B-tree on two columns with few distinct values and many nulls.
\set size 15000
CREATE TABLE t AS
SELECT hashint4(i) & 7 AS a, nullif(i % 3, 0)::smallint AS b FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t (a, b DESC NULLS LAST);
\timing off
DROP INDEX t_a;
