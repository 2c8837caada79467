-- Rewrites a table that decoding treats as a catalog, which logs where each row has moved.
-- server: wal_level=logical
\set size 3000
CREATE TABLE t (id int, n int) WITH (user_catalog_table = true);
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'pgoutput', true) \gset
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
\timing on
UPDATE t SET n = 1 WHERE id % 4 = 0;
VACUUM FULL t;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
