-- Reads the statistics of the whole server's I/O, WAL and caches.
-- requires: 16
\set size 30
CREATE FUNCTION poll() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_stat_clear_snapshot();
    PERFORM count(s) FROM pg_stat_io s;
    PERFORM count(s) FROM pg_stat_wal s;
    PERFORM count(s) FROM pg_stat_slru s;
    PERFORM count(s) FROM pg_stat_bgwriter s;
    PERFORM count(s) FROM pg_stat_archiver s;
    PERFORM count(s) FROM pg_stat_progress_vacuum s;
    PERFORM pg_current_snapshot();
END $$;
\timing on
SELECT count(poll()) FROM generate_series(1, :size) i;
