-- Writes WAL records that span many pages, which takes checksums, copying and new WAL buffers.
\set size 60
\timing on
SELECT count(pg_logical_emit_message(true, 'p', repeat('0123456789', 5000)))
FROM generate_series(1, :size);
\timing off
