-- Reads the last of many integer columns that are declared NOT NULL.
\set size 100
SELECT string_agg(format('c%s int NOT NULL DEFAULT %s', i, i), ', ') AS columns
FROM generate_series(1, :size) i \gset
CREATE TABLE t (id int NOT NULL, :columns, last int NOT NULL DEFAULT 0);
INSERT INTO t SELECT i FROM generate_series(1, 500) i;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE last = i)) FROM generate_series(1, 50) i;
\timing off
