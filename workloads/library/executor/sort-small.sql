-- Starts a new sort of five rows for every outer row.
\set size 3000
CREATE TABLE t AS SELECT hashint4(i) AS a FROM generate_series(1, 5) i;
\timing on
SELECT sum((SELECT a FROM t ORDER BY a # i OFFSET 4)) FROM generate_series(1, :size) i;
\timing off
