-- Vacuums an SP-GiST index on points.
\set size 8000
CREATE TABLE t (id int, a point);
CREATE INDEX ON t USING spgist (a);
INSERT INTO t
SELECT i, CASE WHEN i % 100 > 0 THEN point(hashint4(i), hashint4(-i)) END
FROM generate_series(1, :size) i;
DELETE FROM t WHERE id % 3 > 0;
\timing on
VACUUM t;
\timing off
TRUNCATE t;
INSERT INTO t
SELECT i, CASE WHEN i % 100 > 0 THEN point(hashint4(i), hashint4(-i)) END
FROM generate_series(1, :size) i;
DELETE FROM t WHERE id % 3 > 0;
