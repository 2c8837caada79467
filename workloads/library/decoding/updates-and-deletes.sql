-- Decodes updates and deletes, with the old key from one table and the whole old row from another.
-- server: wal_level=logical
\set size 2000
CREATE TABLE keyed (id int PRIMARY KEY, label text);
CREATE TABLE whole (id int, label text);
ALTER TABLE whole REPLICA IDENTITY FULL;
INSERT INTO keyed SELECT i, 'row' FROM generate_series(1, :size) i;
INSERT INTO whole TABLE keyed;
DROP PUBLICATION IF EXISTS workload;
CREATE PUBLICATION workload FOR TABLE keyed, whole;
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
UPDATE keyed SET id = CASE WHEN id % 2 = 0 THEN -id ELSE id END;
UPDATE whole SET label = 'new';
DELETE FROM keyed WHERE id < 0;
DELETE FROM whole WHERE id % 2 = 0;
TRUNCATE keyed, whole;
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_binary_changes(
    :'slot', :'upto', NULL, 'proto_version', '1', 'publication_names', 'workload');
\timing off
