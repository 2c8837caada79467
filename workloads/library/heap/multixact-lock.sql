-- Locks rows more strongly in nested subtransactions, so that their multixacts gain members.
\set size 2500
CREATE TABLE t (a int);
INSERT INTO t SELECT generate_series(1, :size);
\timing on
BEGIN;
SELECT count(*) FROM (SELECT FROM t FOR KEY SHARE) s;
SAVEPOINT one;
SELECT count(*) FROM (SELECT FROM t FOR SHARE) s;
SAVEPOINT two;
SELECT count(*) FROM (SELECT FROM t FOR NO KEY UPDATE) s;
SAVEPOINT three;
UPDATE t SET a = a + 1 WHERE a % 2 = 0;
ROLLBACK TO three;
DELETE FROM t WHERE a % 3 = 0;
COMMIT;
\timing off
TRUNCATE t;
INSERT INTO t SELECT generate_series(1, :size);
