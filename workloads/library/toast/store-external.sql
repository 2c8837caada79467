-- Stores long values out of line without compression.
\set size 20000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
\timing on
INSERT INTO t SELECT repeat('0123456789', :size / 10) FROM generate_series(1, 50) i;
\timing off
TRUNCATE t;
