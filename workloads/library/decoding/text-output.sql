-- Decodes inserts of several types, and messages, to text with test_decoding.
-- server: wal_level=logical
\set size 3000
CREATE TABLE t (id int, label text, amount numeric, flag boolean, day date);
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'test_decoding', true) \gset
INSERT INTO t SELECT i, 'it''s a row', i * 0.5, i % 2 = 0, NULL FROM generate_series(1, :size) i;
SELECT count(pg_logical_emit_message(i % 2 = 0, 'p', 'text')) FROM generate_series(1, :size / 10) i;
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_changes(:'slot', :'upto', NULL, 'skip-empty-xacts', 'on');
\timing off
