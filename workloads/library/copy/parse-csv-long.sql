-- Reads long unquoted CSV fields, and keeps no row.
\set size 5000
CREATE TABLE t (a text, b text);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT repeat('plain text', :size / 10), md5(i::text) FROM generate_series(1, 500) i)
TO :'file' (FORMAT csv);
\timing on
COPY t FROM :'file' (FORMAT csv) WHERE false;
