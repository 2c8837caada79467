-- Decodes rows of many columns that COPY inserted in batches, as text and in binary.
-- requires: 14
-- server: wal_level=logical
\set size 100
SELECT format('CREATE TABLE t (id int, %s)', string_agg(format('c%s int DEFAULT %1$s', i), ', '))
FROM generate_series(1, least(:size, 1500)) i \gexec
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT generate_series(1, 300)) TO :'file';
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t;
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
COPY t (id) FROM :'file';
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload', 'binary', 'on');
\timing off
