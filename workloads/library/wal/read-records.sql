-- Reads and describes the WAL records of tables, indexes of each kind and transactions.
-- requires: 15
\set size 400
CREATE EXTENSION IF NOT EXISTS pg_walinspect;
SELECT pg_current_wal_lsn() AS start \gset
CREATE TABLE t (id serial PRIMARY KEY, n int, list int[], p point);
CREATE INDEX ON t (n);
CREATE INDEX ON t USING hash (n);
CREATE INDEX ON t USING brin (id) WITH (pages_per_range = 1);
CREATE INDEX ON t USING gin (list) WITH (gin_pending_list_limit = 64);
CREATE INDEX ON t USING gist (p);
CREATE INDEX ON t USING spgist (p);
INSERT INTO t (n, list, p)
SELECT i % 2, ARRAY[0, i], point(i, i % 7) FROM generate_series(1, :size) i;
BEGIN;
SELECT count(*) FROM (SELECT FROM t WHERE id < 50 FOR KEY SHARE) s;
SAVEPOINT one;
UPDATE t SET n = n WHERE id < 50;
COMMIT;
DELETE FROM t WHERE id % 3 = 0 OR id > :size / 2;
VACUUM (FREEZE) t;
BEGIN;
TRUNCATE t;
ROLLBACK;
DROP TABLE t;
SELECT pg_current_wal_flush_lsn() AS stop \gset
\timing on
SELECT count(*) > 0 FROM pg_get_wal_records_info(:'start', :'stop');
SELECT count(*) > 0 FROM pg_get_wal_stats(:'start', :'stop', per_record => true);
\timing off
