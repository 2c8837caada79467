-- Factors an OR of conjunctions over a join, and extracts a condition for each table from it.
\set size 60
CREATE TABLE t (a int, b int, c int);
CREATE INDEX ON t (a, b);
CREATE INDEX ON t (b);
SELECT 'SELECT * FROM t, t u WHERE '
       || string_agg(format('(t.c = u.c AND t.a = %s AND t.b > %1$s AND u.b = %1$s)', i), ' OR ')
  AS query FROM generate_series(1, :size) i \gset
-- Each call plans the query again, and LIMIT 0 keeps it from running.
SET plan_cache_mode = force_custom_plan;
PREPARE plan (int) AS :query LIMIT $1;
\timing on
EXECUTE plan(0);
\timing off
