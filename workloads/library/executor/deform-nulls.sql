-- Reads the last of many columns, two thirds of which are null.
\set size 96
SELECT string_agg(format('c%s int DEFAULT nullif(%s, false)::int', i, (i % 3 = 0)::text), ', ')
  AS columns FROM generate_series(1, :size) i \gset
CREATE TABLE t (id int, :columns, last int DEFAULT 0);
INSERT INTO t SELECT i FROM generate_series(1, 500) i;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE last = i)) FROM generate_series(1, 50) i;
\timing off
