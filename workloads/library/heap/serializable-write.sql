-- Commits many small serializable transactions that read, update and insert.
\set size 400
CREATE TABLE t (id int PRIMARY KEY, n int);
CREATE PROCEDURE work(total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        PERFORM sum(n) FROM t WHERE id BETWEEN i - 5 AND i;
        INSERT INTO t VALUES (i, 0);
        UPDATE t SET n = n + 1 WHERE id = i / 2;
        COMMIT;
    END LOOP;
END $$;
SET default_transaction_isolation = serializable;
SET synchronous_commit = off;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
CALL work(:size);
\timing off
TRUNCATE t;
