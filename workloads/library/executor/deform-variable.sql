-- Reads the last of many columns of text, smallint and bigint, whose offsets vary.
\set size 64
SELECT string_agg(format('c%s %s DEFAULT ''1''', i, (ARRAY['text', 'int2', 'int8'])[1 + i % 3]),
                  ', ') AS columns
FROM generate_series(1, :size) i \gset
CREATE TABLE t (id int, :columns, last int DEFAULT 0);
INSERT INTO t SELECT i FROM generate_series(1, 500) i;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE last = i)) FROM generate_series(1, 50) i;
\timing off
