-- Reads, assigns to and loops over the elements of an array variable.
\set size 15000
CREATE FUNCTION f(n int) RETURNS numeric LANGUAGE plpgsql AS $$
DECLARE
    a numeric[] := array_fill(1.5, ARRAY[n]);
    item numeric;
    total numeric := 0;
BEGIN
    FOR i IN 2..n LOOP
        a[i] := a[i - 1];
    END LOOP;
    FOREACH item IN ARRAY a LOOP
        total := total + item;
    END LOOP;
    RETURN total;
END $$;
\timing on
SELECT f(:size);
