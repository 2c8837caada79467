-- Inserts into a summarized range of a BRIN index of several intervals and a Bloom filter.
-- requires: 14
\set size 1000
CREATE TABLE t (a bigint, b int);
CREATE INDEX ON t USING brin (
    a int8_minmax_multi_ops, b int4_bloom_ops (n_distinct_per_range = 500));
\timing on
INSERT INTO t SELECT hashint4(i), i % 500 FROM generate_series(1, :size) i;
\timing off
TRUNCATE t;
