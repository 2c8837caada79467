-- Writes many small WAL records, and does nothing else.
\set size 20000
\timing on
SELECT count(pg_logical_emit_message(true, 'p', 'a short message')) FROM generate_series(1, :size);
\timing off
