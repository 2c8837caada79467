-- Combines, compares and rewrites text search queries.
\set size 800
CREATE TABLE t AS
SELECT format('(a & b%s) | (c & d & !e)', i)::tsquery AS q, 'c & d'::tsquery AS r
FROM generate_series(1, :size) i;
\timing on
SELECT count(q && r), count(q || !!r), count(q <-> r), count(q @> r), count(q = r),
       count(numnode(q)), count(querytree(q)), count(ts_rewrite(q, r, 'x | y'))
FROM t;
SELECT count(ts_rewrite(q, 'SELECT ''a''::tsquery, ''z''::tsquery'))
FROM (SELECT q FROM t LIMIT :size / 10) s;
