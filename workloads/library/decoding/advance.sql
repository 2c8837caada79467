-- Copies a slot and advances the copy, which reads the WAL without decoding any row.
-- server: wal_level=logical
\set size 20000
CREATE TABLE t (id int);
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
INSERT INTO t SELECT generate_series(1, :size);
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT FROM pg_copy_logical_replication_slot(:'slot', :'slot' || '_copy');
SELECT FROM pg_replication_slot_advance(:'slot' || '_copy', :'upto');
\timing off
SELECT pg_drop_replication_slot(:'slot' || '_copy');
