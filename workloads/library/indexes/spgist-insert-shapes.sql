-- Inserts ranges, boxes and addresses into SP-GiST indexes.
\set size 1500
CREATE TABLE source AS
SELECT int4range(h, h + i % 20) AS r, box(point(h, i), point(h + 9, i + 9)) AS b,
       set_masklen(inet '10.0.0.0' + h * 99, 24 + i % 9) AS address
FROM generate_series(1, :size) i, abs(hashint4(i) % 10000) h;
CREATE TABLE t (LIKE source);
CREATE INDEX ON t USING spgist (r);
CREATE INDEX ON t USING spgist (b);
CREATE INDEX ON t USING spgist (address);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
