-- Decodes changes of which nearly all are to a table that is not published.
-- server: wal_level=logical
\set size 12000
CREATE TABLE t (id int);
CREATE TABLE other (id int);
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE t;
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
INSERT INTO other SELECT generate_series(1, :size);
INSERT INTO t VALUES (1);
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
\timing off
