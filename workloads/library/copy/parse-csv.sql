-- Reads short unquoted CSV fields, and keeps no row.
\set size 20000
CREATE TABLE t (a int, b text, c text, d text, e text);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT i, 'name ' || i, md5(i::text), NULL, 'ok' FROM generate_series(1, :size) i)
TO :'file' (FORMAT csv, HEADER);
\timing on
COPY t FROM :'file' (FORMAT csv, HEADER) WHERE false;
