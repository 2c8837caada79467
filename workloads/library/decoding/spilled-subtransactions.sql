-- Decodes many subtransactions that do not fit in memory, so that the largest is sought often.
-- requires: 13
-- server: wal_level=logical
\set size 150
CREATE TABLE t (id int);
CREATE PROCEDURE fill(total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        BEGIN
            INSERT INTO t SELECT generate_series(1, 1 + i % 9);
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
SET logical_decoding_work_mem = '64kB';
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
\timing off
