-- Decodes a transaction of many subtransactions, some aborted, whose changes must be merged.
-- server: wal_level=logical
\set size 2000
CREATE TABLE t (id int);
CREATE PROCEDURE fill(total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        BEGIN
            INSERT INTO t VALUES (i);
            IF i % 10 = 0 THEN RAISE division_by_zero; END IF;
        EXCEPTION WHEN division_by_zero THEN
        END;
    END LOOP;
END $$;
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t;
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
CALL fill(:size);
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
\timing off
