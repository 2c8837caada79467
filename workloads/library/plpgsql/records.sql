-- Reads and assigns to fields of record variables, and copies them.
\set size 6000
CREATE TYPE item AS (id int, name text, price numeric);
CREATE FUNCTION f(n int) RETURNS item LANGUAGE plpgsql AS $$
DECLARE
    a item := (0, 'first', 1.5);
    b record;
BEGIN
    FOR i IN 1..n LOOP
        a.id := a.id + 1;
        a.name := 'renamed';
        b := a;
        a := ROW(b.id, b.name, b.price);
    END LOOP;
    RETURN a;
END $$;
\timing on
SELECT f(:size);
