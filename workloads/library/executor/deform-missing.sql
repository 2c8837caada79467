-- Reads columns that were added with a default after the rows were written.
\set size 40
CREATE TABLE t AS SELECT i AS id FROM generate_series(1, 1000) i;
SELECT string_agg(format('ADD c%s int DEFAULT %s', i, i), ', ') AS columns
FROM generate_series(1, :size) i \gset
ALTER TABLE t :columns, ADD last int DEFAULT 0;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE last = i)) FROM generate_series(1, 50) i;
\timing off
