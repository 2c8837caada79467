-- Calls a polymorphic SQL function once in each of many queries.
\set size 500
CREATE TABLE t AS SELECT 1 AS a, 2 AS b;
CREATE FUNCTION f(x anyelement) RETURNS t LANGUAGE sql STABLE AS 'SELECT a, b FROM t WHERE a < x';
CREATE PROCEDURE repeat_calls(n int) LANGUAGE plpgsql AS $$
BEGIN
  FOR i IN 1..n LOOP
    PERFORM f(i);
  END LOOP;
END $$;
\timing on
CALL repeat_calls(:size);
\timing off
