-- Reads rows of 200 short or null columns, and keeps no row.
\set size 2000
SELECT format('CREATE TABLE t (%s)', string_agg('c' || i || ' int', ', '))
FROM generate_series(1, 200) i \gexec
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT repeat('1,,23,', 66) || '4,5' FROM generate_series(1, :size) i) TO :'file';
\timing on
COPY t FROM :'file' (DELIMITER ',', NULL '') WHERE false;
