-- Decodes inserts into many partitions, which are published as their root.
-- requires: 13
-- server: wal_level=logical
\set size 30
CREATE TABLE t (id int, label text) PARTITION BY HASH (id);
SELECT format('CREATE TABLE t_%s PARTITION OF t FOR VALUES WITH (MODULUS %s, REMAINDER %1$s)',
              i, :size)
FROM generate_series(0, :size - 1) i \gexec
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t WITH (publish_via_partition_root = true);
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
INSERT INTO t SELECT i, 'row' FROM generate_series(1, 3000) i;
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
\timing off
