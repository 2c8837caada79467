-- Scans a file as a foreign table.
\set size 10000
CREATE EXTENSION file_fdw;
CREATE SERVER files FOREIGN DATA WRAPPER file_fdw;
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT i FROM generate_series(1, :size) i) TO :'file';
CREATE FOREIGN TABLE t (a int) SERVER files OPTIONS (filename :'file');
\timing on
SELECT (SELECT count(*) FROM t WHERE a > i) FROM generate_series(1, 4) i;
\timing off
