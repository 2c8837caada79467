-- Grows arrays by appending to them in a loop.
\set size 30000
CREATE FUNCTION f(n int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    a int[] := '{}';
    s text[] := '{}';
BEGIN
    FOR i IN 1..n LOOP
        a := a || i;
        s := array_append(s, 'word');
    END LOOP;
    RETURN cardinality(a) + cardinality(s);
END $$;
\timing on
SELECT f(:size);
