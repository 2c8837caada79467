-- Reads new rows of many transactions for the first time, looking up each one's fate.
\set size 1200
CREATE TABLE t (a int);
CREATE PROCEDURE fill(total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        INSERT INTO t SELECT generate_series(1, 25);
        IF i % 10 = 0 THEN ROLLBACK; ELSE COMMIT; END IF;
    END LOOP;
END $$;
CALL fill(:size);
\timing on
SELECT count(*) FROM t;
\timing off
TRUNCATE t;
CALL fill(:size);
