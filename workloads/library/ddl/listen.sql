-- Starts and stops listening on many channels.
\set size 600
SELECT format('DO $$BEGIN %s END$$', string_agg(format('LISTEN channel%s;', i), ' ')) AS listening
FROM generate_series(1, :size) i \gset
\timing on
:listening;
UNLISTEN *;
