-- Commits and rolls back inside a procedure.
\set size 500
CREATE TABLE t (a int);
CREATE PROCEDURE run(n int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        INSERT INTO t VALUES (i);
        IF i % 4 = 0 THEN ROLLBACK; ELSE COMMIT; END IF;
    END LOOP;
END $$;
\timing on
CALL run(:size);
\timing off
TRUNCATE t;
