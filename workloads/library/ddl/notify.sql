-- Queues many notifications, half of them duplicates, in one transaction.
\set size 10000
\timing on
SELECT count(pg_notify('channel', 'payload ' || i / 2)) FROM generate_series(1, :size) i;
