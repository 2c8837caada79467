-- Stores rows of many columns, from which the largest is compressed again and again.
\set size 40
SELECT format('CREATE TABLE t (%s)', string_agg('c' || i || ' text', ', '))
FROM generate_series(1, 60) i \gexec
SELECT format('INSERT INTO t SELECT %s FROM generate_series(1, %s)',
              string_agg(format('repeat(md5(%L), 4)', i), ', '), :size) AS query
FROM generate_series(1, 60) i \gset
\timing on
:query;
\timing off
TRUNCATE t;
