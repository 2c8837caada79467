-- Updates rows that their transaction has locked, in subtransactions that abort and commit.
\set size 2000
CREATE TABLE t (id int PRIMARY KEY, n int) WITH (fillfactor = 25);
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
\timing on
BEGIN;
SELECT count(*) FROM (SELECT FROM t FOR SHARE) s;
SAVEPOINT one;
UPDATE t SET n = 1;
ROLLBACK TO one;
UPDATE t SET n = 2 WHERE id % 2 = 0;
SAVEPOINT two;
SELECT count(*) FROM (SELECT FROM t FOR UPDATE) s;
ROLLBACK TO two;
DELETE FROM t WHERE id % 3 = 0;
COMMIT;
\timing off
TRUNCATE t;
INSERT INTO t SELECT i, 0 FROM generate_series(1, :size) i;
