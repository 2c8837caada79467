-- Loads rows that go to a different partition each time.
\set size 4000
CREATE TABLE t (a int, b int) PARTITION BY LIST (b);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES IN (%s)', i, i - 1)
FROM generate_series(1, 40) i \gexec
SELECT current_setting('data_directory') || '/workload.data' AS file \gset
COPY (SELECT i, i % 40 FROM generate_series(1, :size) i) TO :'file';
\timing on
COPY t FROM :'file';
\timing off
TRUNCATE t;
