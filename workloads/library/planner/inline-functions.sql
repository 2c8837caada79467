-- Inlines SQL functions, with named and default arguments, in a select list and in FROM.
\set size 50
CREATE TABLE t (a int PRIMARY KEY, b int);
CREATE FUNCTION scaled(x int, factor int DEFAULT 2, shift int DEFAULT 0) RETURNS int
  LANGUAGE sql IMMUTABLE STRICT AS 'SELECT x * factor + shift';
CREATE FUNCTION above(x int) RETURNS SETOF t LANGUAGE sql STABLE AS 'SELECT * FROM t WHERE a > x';
CREATE PROCEDURE plan(times int) LANGUAGE plpgsql AS $$
DECLARE
  line text;
BEGIN
  FOR round IN 1..times LOOP
    EXPLAIN (COSTS OFF) INTO line
      SELECT scaled(a), scaled(shift => b, x => a), scaled(scaled(b, 3)) FROM above(5);
  END LOOP;
END $$;
\timing on
CALL plan(:size);
\timing off
