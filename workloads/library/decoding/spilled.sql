-- Decodes a transaction that is too large for memory, through files.
-- requires: 13
-- server: wal_level=logical
\set size 3000
CREATE TABLE t (id int, label text);
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t;
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
INSERT INTO t SELECT i, repeat('x', 50) FROM generate_series(1, :size) i;
SELECT pg_current_wal_lsn() AS upto \gset
SET logical_decoding_work_mem = '64kB';
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
\timing off
