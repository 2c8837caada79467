-- Routes rows in random order to list partitions with text keys, nulls and a default.
\set size 30
CREATE TABLE source AS SELECT 'key' || nullif(abs(hashint4(i) % (:size + 2)), 0) AS a
  FROM generate_series(1, 8000) i;
CREATE TABLE t (a text) PARTITION BY LIST (a);
SELECT format('CREATE TABLE t%s PARTITION OF t FOR VALUES IN (%L)', i, 'key' || i)
FROM generate_series(1, :size) i \gexec
CREATE TABLE nothing PARTITION OF t FOR VALUES IN (NULL);
CREATE TABLE other PARTITION OF t DEFAULT;
\timing on
INSERT INTO t SELECT a FROM source;
\timing off
TRUNCATE t;
