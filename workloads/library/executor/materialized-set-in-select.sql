-- Calls a function that returns a whole stored set, in a select list, for every row.
\set size 1500
CREATE FUNCTION two(a int, OUT x int, OUT y int) RETURNS SETOF record LANGUAGE plpgsql AS $$
BEGIN
  RETURN QUERY VALUES (a, 1), (a, 2);
END $$;
\timing on
SELECT count(*) FROM (SELECT two(i) FROM generate_series(1, :size) i) s;
\timing off
