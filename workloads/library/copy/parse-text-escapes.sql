-- Reads fields full of escapes in the text format, and keeps no row.
\set size 8000
CREATE TABLE t (a text, b text);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT repeat(E'a\tb\\c\n', 20), NULL FROM generate_series(1, :size) i) TO :'file';
\timing on
COPY t FROM :'file' WHERE false;
