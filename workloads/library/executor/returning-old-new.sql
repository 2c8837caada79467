-- Returns the old and the new values of inserted, updated and deleted rows.
-- requires: 18
\set size 3000
CREATE TABLE t (a int, b int);
CREATE VIEW v AS SELECT a, b, a + b AS total FROM t;
\timing on
WITH r AS (INSERT INTO t SELECT i, 0
  FROM generate_series(1, :size) i RETURNING old.a AS x, new.a AS y)
SELECT count(x), sum(y) FROM r;
WITH r AS (UPDATE v SET b = 1 RETURNING new.total - old.total AS x) SELECT sum(x) FROM r;
WITH r AS (DELETE FROM t RETURNING old AS x, new.ctid AS y) SELECT count(x), count(y) FROM r;
\timing off
TRUNCATE t;
