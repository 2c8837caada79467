-- Vacuums a deep B-tree of which most pages have become empty, and are unlinked.
\set size 4000
CREATE TABLE t (a int, b text);
INSERT INTO t SELECT i, lpad(i::text, 200, '0') FROM generate_series(1, :size) i;
CREATE INDEX t_b ON t (b) WITH (fillfactor = 20);
DELETE FROM t WHERE a BETWEEN 100 AND :size - 100;
\timing on
VACUUM t;
\timing off
DROP INDEX t_b;
TRUNCATE t;
INSERT INTO t SELECT i, lpad(i::text, 200, '0') FROM generate_series(1, :size) i;
CREATE INDEX t_b ON t (b) WITH (fillfactor = 20);
DELETE FROM t WHERE a BETWEEN 100 AND :size - 100;
