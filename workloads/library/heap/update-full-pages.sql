-- Updates rows on full, all-visible pages, so that each new version moves to another page.
\set size 4000
CREATE TABLE t (id int, n int, filler text);
INSERT INTO t SELECT i, 0, repeat('x', 50) FROM generate_series(1, :size) i;
VACUUM (FREEZE) t;
\timing on
UPDATE t SET n = n + 1;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0, repeat('x', 50) FROM generate_series(1, :size) i;
VACUUM (FREEZE) t;
