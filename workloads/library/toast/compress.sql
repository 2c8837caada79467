-- Compresses repetitive text with pglz as it is stored.
\set size 600
CREATE TABLE t (s text);
SELECT string_agg('order ' || i || ' was shipped to customer ' || i % 17, ', ') AS value
FROM generate_series(1, :size) i \gset
\timing on
INSERT INTO t SELECT :'value' FROM generate_series(1, 20) i;
\timing off
TRUNCATE t;
