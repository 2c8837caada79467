-- Compiles more distinct regular expressions than the cache holds.
\set size 100
CREATE TABLE t AS
SELECT '^(item|part|unit)-' || i || '[a-f0-9]{2,8}(\.\w+)*\s?(x|y+z)?$' AS pattern
FROM generate_series(1, 40 + :size) i;
\timing on
SELECT count('item-1ab' ~ pattern) FROM t;
