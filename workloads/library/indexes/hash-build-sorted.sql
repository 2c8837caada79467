-- Builds a hash index that is larger than its memory, so that the entries are sorted by bucket.
\set size 8000
CREATE TABLE t AS SELECT 'key ' || i AS a FROM generate_series(1, :size) i;
SET maintenance_work_mem = '1MB';
\timing on
CREATE INDEX t_a ON t USING hash (a) WITH (fillfactor = 10);
\timing off
DROP INDEX t_a;
