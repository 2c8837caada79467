-- Looks up integers of each width in B-trees of the other widths.
\set size 500
CREATE TABLE t AS
SELECT i % 2 = 0 AS flag, (i % 30000)::smallint AS small, i AS plain, i::bigint AS big
FROM generate_series(1, :size) i;
CREATE INDEX ON t (small);
CREATE INDEX ON t (plain);
CREATE INDEX ON t (flag, big);
VACUUM t;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE small = k.plain)),
       sum((SELECT count(*) FROM t WHERE small = k.big)),
       sum((SELECT count(*) FROM t WHERE plain = k.small)),
       sum((SELECT count(*) FROM t WHERE plain = k.big)),
       sum((SELECT count(*) FROM t WHERE flag IN (false, true) AND big = k.small)),
       sum((SELECT count(*) FROM t WHERE flag = k.flag AND big = k.plain))
FROM t AS k;
\timing off
