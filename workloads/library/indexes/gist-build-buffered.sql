-- Builds a deep GiST index on boxes through buffers, which begin after the first 4096 rows.
\set size 5000
CREATE TABLE t AS
SELECT box(p, p + point(9, 9)) AS a, repeat('x', 60) AS label
FROM generate_series(1, :size) i, point(hashint4(i) % 1000, hashint4(-i) % 1000) p;
\timing on
CREATE INDEX t_a ON t USING gist (a) INCLUDE (label) WITH (buffering = on);
\timing off
DROP INDEX t_a;
