-- Updates and deletes a part of each row's period, which leaves rows for the rest.
-- requires: 19
\set size 1000
CREATE TABLE t (a int, during int4range);
INSERT INTO t SELECT i, '[0,100)' FROM generate_series(1, :size) i;
\timing on
UPDATE t FOR PORTION OF during FROM 40 TO 60 SET a = -a;
DELETE FROM t FOR PORTION OF during ('[45,50)');
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, '[0,100)' FROM generate_series(1, :size) i;
