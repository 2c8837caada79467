-- Decodes rows whose long values must be put together from their chunks.
-- server: wal_level=logical
\set size 150
CREATE TABLE t (id int PRIMARY KEY, body text);
ALTER TABLE t ALTER body SET STORAGE EXTERNAL;
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t;
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
INSERT INTO t SELECT i, repeat('0123456789', 1500) FROM generate_series(1, :size) i;
UPDATE t SET id = -id;
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
\timing off
