-- Commits transactions of one insert each, and flushes the WAL for each.
\set size 800
CREATE TABLE t (a int);
CREATE PROCEDURE work(total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        INSERT INTO t VALUES (i);
        COMMIT;
    END LOOP;
END $$;
\timing on
CALL work(:size);
\timing off
TRUNCATE t;
