-- Fetches values of many chunks.
\set size 100000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('0123456789', :size / 10) FROM generate_series(1, 3) i;
\timing on
SELECT count(s || '') FROM t, generate_series(1, 20) i;
