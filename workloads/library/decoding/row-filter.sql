-- Decodes through a row filter and a list of columns, where updates move rows in and out.
-- requires: 15
-- server: wal_level=logical
\set size 3000
CREATE TABLE t (id int PRIMARY KEY, label text, secret text);
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t (id, label) WHERE (id % 4 = 0);
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
INSERT INTO t SELECT i, 'row', 'hidden' FROM generate_series(1, :size) i;
UPDATE t SET id = -id - 1;
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
\timing off
