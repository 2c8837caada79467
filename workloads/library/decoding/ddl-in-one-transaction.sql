-- Decodes one transaction that creates and fills many tables.
-- server: wal_level=logical
\set size 50
CREATE PROCEDURE fill(total int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..total LOOP
        EXECUTE format('CREATE TABLE t_%s (id int); INSERT INTO t_%1$s VALUES (1)', i);
    END LOOP;
END $$;
SELECT slot_name AS slot
FROM pg_create_logical_replication_slot('slot_' || pg_backend_pid(), 'test_decoding', true) \gset
CALL fill(:size);
SELECT pg_current_wal_lsn() AS upto \gset
\timing on
SELECT count(*) FROM pg_logical_slot_peek_changes(:'slot', :'upto', NULL, 'skip-empty-xacts', 'on');
\timing off
