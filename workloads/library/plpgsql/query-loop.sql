-- Loops over the rows of a query.
\set size 40000
CREATE TABLE t AS SELECT i AS id, 'name' || i AS name FROM generate_series(1, :size) i;
CREATE FUNCTION f() RETURNS int8 LANGUAGE plpgsql AS $$
DECLARE
    r record;
    total int8 := 0;
BEGIN
    FOR r IN SELECT * FROM t LOOP
        total := total + r.id;
    END LOOP;
    RETURN total;
END $$;
\timing on
SELECT f();
