-- Writes rows of 200 integer columns.
\set size 800
SELECT format('CREATE TABLE t AS SELECT %s FROM generate_series(1, %s) i',
              string_agg('i AS c' || j, ', '), :size)
FROM generate_series(1, 200) j \gexec
\timing on
COPY t TO '/dev/null';
