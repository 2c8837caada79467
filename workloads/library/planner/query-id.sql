-- Computes the identifier of a long query, as pg_stat_statements does for every statement.
-- requires: 14
\set size 500
SET compute_query_id = on;
CREATE TABLE t (a int, b text, c numeric);
SELECT 'SELECT FROM t WHERE false AND (' ||
       string_agg(format('a + %s > length(b) AND coalesce(c, a) <> %1$s', i), ' OR ') || ')' AS query
FROM generate_series(1, :size) i \gset
\timing on
:query;
