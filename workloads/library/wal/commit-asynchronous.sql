-- Commits and aborts transactions that have an ID and nothing else, without waiting for the WAL.
\set size 3000
CREATE PROCEDURE work(total int) LANGUAGE plpgsql AS $$
DECLARE
    id bigint;
BEGIN
    FOR i IN 1..total LOOP
        id := txid_current();
        IF i % 4 = 0 THEN ROLLBACK; ELSE COMMIT; END IF;
    END LOOP;
END $$;
SET synchronous_commit = off;
\timing on
CALL work(:size);
\timing off
