-- Inserts each row in a subtransaction, half of which fail on a duplicate key.
\set size 400
CREATE TABLE t (id int PRIMARY KEY);
CREATE FUNCTION f(n int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        BEGIN
            INSERT INTO t VALUES (i / 2);
        EXCEPTION WHEN unique_violation THEN
            NULL;
        END;
    END LOOP;
END $$;
\timing on
SELECT f(:size);
\timing off
TRUNCATE t;
