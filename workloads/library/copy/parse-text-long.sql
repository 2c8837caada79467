-- Reads long lines without escapes in the text format, and keeps no row.
\set size 10000
CREATE TABLE t (a text, b text);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT repeat('plain text', :size / 10),
        md5(i::text) FROM generate_series(1, 500) i) TO :'file';
\timing on
COPY t FROM :'file' WHERE false;
