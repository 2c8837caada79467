-- Builds a BRIN index that keeps several intervals of each range, on scattered values.
-- requires: 14
\set size 3000
CREATE TABLE t AS
SELECT h AS a, h::float8 AS b, to_timestamp(h) AS c, date '2000-01-01' + h AS d, h::numeric AS e,
       md5(i::text)::uuid AS f
FROM generate_series(1, :size) i, abs(hashint4(i) % 100000) h;
\timing on
CREATE INDEX t_a ON t USING brin (
    a int4_minmax_multi_ops, b float8_minmax_multi_ops, c timestamptz_minmax_multi_ops,
    d date_minmax_multi_ops, e numeric_minmax_multi_ops, f uuid_minmax_multi_ops)
WITH (pages_per_range = 8);
\timing off
DROP INDEX t_a;
