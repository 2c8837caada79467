-- Queues many notifications in one transaction, half of which are duplicates.
\set size 8000
\timing on
SELECT count(pg_notify('channel_' || i % 4, (i / 8)::text)) FROM generate_series(1, :size) i;
\timing off
