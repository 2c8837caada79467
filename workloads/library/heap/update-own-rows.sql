-- Updates and deletes rows that earlier commands of the transaction wrote, using combo command IDs.
\set size 600
CREATE TABLE t (n int);
CREATE PROCEDURE work(times int) LANGUAGE plpgsql AS $$
DECLARE
    place tid;
BEGIN
    FOR i IN 1..times LOOP
        INSERT INTO t VALUES (i) RETURNING ctid INTO place;
        UPDATE t SET n = -n WHERE ctid = place RETURNING ctid INTO place;
        DELETE FROM t WHERE ctid = place;
    END LOOP;
END $$;
SET enable_seqscan = off;
\timing on
CALL work(:size);
\timing off
TRUNCATE t;
