-- Starts and ends a prepared plan of many joins, sorts and aggregates over an empty table.
\set size 8
CREATE TABLE t (a int PRIMARY KEY, b int);
SELECT string_agg('(SELECT t.b, rank() OVER (ORDER BY sum(u.b)) FROM t JOIN t u ON u.a = t.b
                    GROUP BY t.b)', ' UNION ALL ') AS branches
FROM generate_series(1, :size) i \gset
PREPARE query AS :branches;
\timing on
DO $$ BEGIN FOR i IN 1..40 LOOP EXECUTE 'EXECUTE query'; END LOOP; END $$;
\timing off
