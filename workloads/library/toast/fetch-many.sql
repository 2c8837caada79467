-- Fetches many values of two chunks each.
\set size 300
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat(md5(i::text), 80) FROM generate_series(1, :size) i;
\timing on
SELECT count(s || '') FROM t, generate_series(1, 6) i;
