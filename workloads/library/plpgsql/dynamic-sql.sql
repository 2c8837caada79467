-- Parses, plans and runs a statement with EXECUTE each time.
\set size 300
CREATE TABLE t AS SELECT i FROM generate_series(1, 5) i;
CREATE FUNCTION f(n int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    item int;
BEGIN
    FOR round IN 1..n LOOP
        EXECUTE format('SELECT i FROM %I WHERE i = $1', 't') INTO item USING round % 5 + 1;
    END LOOP;
    RETURN item;
END $$;
\timing on
SELECT f(:size);
