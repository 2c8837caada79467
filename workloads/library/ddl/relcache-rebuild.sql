-- Invalidates a table with indexes, constraints and a trigger, and replans a query on it.
\set size 40
CREATE TABLE t (id int PRIMARY KEY, a int UNIQUE REFERENCES t, b text DEFAULT 'x' CHECK (b <> ''));
CREATE PROCEDURE churn(n int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        ALTER TABLE t ALTER a SET STATISTICS 50;
        PERFORM FROM t WHERE id = 1;
        COMMIT;
    END LOOP;
END $$;
\timing on
CALL churn(:size);
