-- Searches a GIN index whose entries are all still in its pending list.
\set size 3000
CREATE TABLE t (a int[]);
CREATE INDEX ON t USING gin (a) WITH (gin_pending_list_limit = 65536);
INSERT INTO t SELECT ARRAY[i % 10, i % 100, i] FROM generate_series(1, :size) i;
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a @> ARRAY[k % 10, k])),
       sum((SELECT count(*) FROM t WHERE a <@ ARRAY[k, k + 10]))
FROM generate_series(1, 10) k;
\timing off
