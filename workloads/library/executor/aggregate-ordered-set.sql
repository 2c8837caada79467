-- Computes percentiles, the mode and a hypothetical rank.
\set size 8000
CREATE TABLE t AS SELECT hashint4(i) % 1000 AS a FROM generate_series(1, :size) i;
SET work_mem = '64MB';
\timing on
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY a), mode() WITHIN GROUP (ORDER BY a),
       percentile_disc(ARRAY[0.1, 0.9]) WITHIN GROUP (ORDER BY a), rank(5) WITHIN GROUP (ORDER BY a)
FROM t;
\timing off
