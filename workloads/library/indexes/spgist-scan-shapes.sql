-- Searches SP-GiST indexes on ranges, boxes and addresses by overlap, containment and order.
\set size 2500
CREATE TABLE t AS
SELECT int4range(h, h + i % 20) AS r, box(point(h, i), point(h + 90, i + 90)) AS b,
       set_masklen(inet '10.0.0.0' + h * 99, 24 + i % 9) AS address
FROM generate_series(1, :size) i, abs(hashint4(i) % 10000) h;
CREATE INDEX ON t USING spgist (r);
CREATE INDEX ON t USING spgist (b);
CREATE INDEX ON t USING spgist (address);
CREATE TABLE probe AS
SELECT r AS kr, int4range(upper(r) + 50, upper(r) + 60) AS far, b AS kb, address AS ka
FROM t WHERE NOT isempty(r) LIMIT 40;
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE r && kr OR r @> kr OR r @> lower(kr))),
       sum((SELECT count(*) FROM t WHERE r = kr OR r -|- kr)),
       sum((SELECT count(*) FROM t WHERE r >> kr AND r << far OR r &> kr AND r &< far OR r <@ kr)),
       sum((SELECT count(*) FROM t WHERE b && kb OR b @> kb OR b <@ kb OR b &> kb AND b &< kb)),
       count((SELECT b FROM t ORDER BY b <-> center(kb) LIMIT 1)),
       sum((SELECT count(*) FROM t WHERE address && ka OR address >>= ka OR address = ka))
FROM probe;
\timing off
