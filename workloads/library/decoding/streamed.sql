-- Streams a large transaction in pieces before its commit, with a subtransaction that is aborted.
-- requires: 14
-- server: wal_level=logical
\set size 6000
CREATE TABLE t (id int);
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t;
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
BEGIN;
INSERT INTO t SELECT generate_series(1, :size);
SAVEPOINT one;
INSERT INTO t SELECT generate_series(1, :size / 4);
ROLLBACK TO one;
COMMIT;
SELECT pg_current_wal_lsn() AS upto \gset
SET logical_decoding_work_mem = '64kB';
\timing on
SELECT count(*) >= :size FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '2', 'publication_names', 'workload',
    'streaming', 'on');
\timing off
