-- Reads the rows of many subtransactions of the same transaction, some of which were aborted.
\set size 500
CREATE TABLE t (a int);
CREATE FUNCTION work(total int) RETURNS numeric LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        BEGIN
            INSERT INTO t VALUES (i), (i);
            IF i % 10 = 0 THEN RAISE division_by_zero; END IF;
        EXCEPTION WHEN division_by_zero THEN
        END;
    END LOOP;
    RETURN (SELECT sum((SELECT count(*) + k FROM t)) FROM generate_series(1, 80) k);
END $$;
\timing on
SELECT work(:size);
\timing off
TRUNCATE t;
