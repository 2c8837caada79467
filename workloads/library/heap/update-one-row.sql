-- Updates one row many times in a transaction, so that each update follows a longer chain.
\set size 400
CREATE TABLE t (id int PRIMARY KEY, n int);
CREATE PROCEDURE work(times int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..times LOOP
        UPDATE t SET n = n + 1 WHERE id = 1;
    END LOOP;
END $$;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
INSERT INTO t VALUES (1, 0);
\timing on
CALL work(:size);
\timing off
TRUNCATE t;
INSERT INTO t VALUES (1, 0);
