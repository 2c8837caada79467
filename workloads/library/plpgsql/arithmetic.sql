-- Evaluates simple expressions and assignments in a loop.
\set size 40000
CREATE FUNCTION f(n int) RETURNS int8 LANGUAGE plpgsql AS $$
DECLARE
    total int8 := 0;
BEGIN
    FOR i IN 1..n LOOP
        total := total + i % 7 * 3;
        total := total - 1;
    END LOOP;
    RETURN total;
END $$;
\timing on
SELECT f(:size);
