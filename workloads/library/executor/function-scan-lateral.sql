-- Restarts a function scan of a short array for every outer row.
\set size 6000
CREATE TABLE t AS SELECT ARRAY[i, i + 1, i + 2] AS list FROM generate_series(1, :size) i;
\timing on
SELECT sum(element) FROM t, unnest(list) element;
\timing off
