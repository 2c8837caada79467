-- Updates a column without an index, where each new version fits on its page.
\set size 6000
CREATE TABLE t (id int PRIMARY KEY, n int) WITH (fillfactor = 45);
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
\timing on
UPDATE t SET n = n + 1;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
