-- Prints a plan of many nodes with all their expressions, as text and as JSON.
\set size 20
CREATE TABLE t (a int, b text);
SELECT string_agg(format('(SELECT b, sum(a + %s) FROM t WHERE b LIKE ''x%%'' GROUP BY 1)', i),
                  ' UNION ALL ') AS branches
FROM generate_series(1, :size) i \gset
PREPARE query AS :branches;
\timing on
DO $$
BEGIN
  FOR i IN 1..5 LOOP
    EXECUTE 'EXPLAIN (VERBOSE) EXECUTE query';
    EXECUTE 'EXPLAIN (VERBOSE, FORMAT JSON) EXECUTE query';
  END LOOP;
END $$;
\timing off
