-- Looks up one row at a time with a cached plan.
\set size 1500
CREATE TABLE t (id int PRIMARY KEY, amount int);
INSERT INTO t SELECT i, i FROM generate_series(1, 1000) i;
CREATE FUNCTION f(n int) RETURNS int8 LANGUAGE plpgsql AS $$
DECLARE
    found_amount int;
    total int8 := 0;
BEGIN
    FOR i IN 1..n LOOP
        SELECT amount INTO STRICT found_amount FROM t WHERE id = i % 1000 + 1;
        total := total + found_amount;
    END LOOP;
    RETURN total;
END $$;
\timing on
SELECT f(:size);
