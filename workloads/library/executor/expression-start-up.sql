-- Prepares a long select list for execution again and again, and evaluates it for no row.
\set size 100
CREATE TABLE t (a int, b text);
SELECT string_agg(format('CASE WHEN a > %s THEN b || ''x'' ELSE lower(b) END', i), ', ') AS list
FROM generate_series(1, :size) i \gset
PREPARE query AS SELECT :list FROM t;
\timing on
DO $$ BEGIN FOR i IN 1..60 LOOP EXECUTE 'EXECUTE query'; END LOOP; END $$;
\timing off
