-- Loads narrow rows in the text format into a table without indexes.
\set size 4000
CREATE TABLE t (a int, b int8, c text);
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT i, hashint4(i), md5(i::text) FROM generate_series(1, :size) i) TO :'file';
\timing on
COPY t FROM :'file';
\timing off
TRUNCATE t;
