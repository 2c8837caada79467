-- Aggregates ranges into a multirange, then prints, parses and expands it.
-- requires: 14
\set size 2000
CREATE TABLE t AS
SELECT int4range(i * 7919 % :size * 10, i * 7919 % :size * 10 + 5 + i % 7) AS r
FROM generate_series(1, :size) i;
\timing on
SELECT count(*) FROM (SELECT unnest(range_agg(r)::text::int4multirange) FROM t) s;
SELECT range_intersect_agg(r), count(multirange(r)), count(int4multirange(r, r)) FROM t;
