-- Commits many subtransactions that write, far more than a backend can list, and aborts some.
\set size 1200
CREATE TABLE t (a int);
CREATE PROCEDURE work(total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        BEGIN
            INSERT INTO t VALUES (i);
            IF i % 10 = 0 THEN RAISE division_by_zero; END IF;
        EXCEPTION WHEN division_by_zero THEN
        END;
    END LOOP;
END $$;
\timing on
CALL work(:size);
\timing off
TRUNCATE t;
