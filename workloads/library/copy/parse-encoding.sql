-- Reads a file that must be converted from another encoding, and keeps no row.
\set size 8000
CREATE TABLE t (a text);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT repeat('crème brûlée ', 20) FROM generate_series(1, :size) i)
TO :'file' (ENCODING 'LATIN1');
\timing on
COPY t FROM :'file' (ENCODING 'LATIN1') WHERE false;
