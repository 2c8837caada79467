-- Calls a procedure with an INOUT argument from a loop.
\set size 1000
CREATE PROCEDURE step(INOUT total int, amount int) LANGUAGE plpgsql AS $$
BEGIN
    total := total + amount;
END $$;
CREATE PROCEDURE run(n int, INOUT total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        CALL step(total, i % 9);
    END LOOP;
END $$;
\timing on
CALL run(:size, 0);
