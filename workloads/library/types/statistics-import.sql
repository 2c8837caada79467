-- Parses and prints the values of extended statistics, as a restore does.
-- requires: 19
\set size 1000
CREATE TABLE t AS
SELECT '[{"attributes": [1, 2], "ndistinct": 9}, {"attributes": [1, 2, -1], "ndistinct": 20}]'
           AS counts,
       '[{"attributes": [1], "dependency": 2, "degree": 0.5},
         {"attributes": [1, 2], "dependency": 3, "degree": 1.0}]' AS dependencies
FROM generate_series(1, :size) i;
\timing on
SELECT count(counts::pg_ndistinct::text), count(dependencies::pg_dependencies::text) FROM t;
