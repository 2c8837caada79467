-- Parses and prints ranges of integers, numerics and timestamps.
\set size 1500
CREATE TABLE t AS
SELECT format('[%s,%s]', i, i + 9) AS s,
       tsrange('2020-01-01', timestamp '2020-01-01' + i * interval '1 h')::text AS w
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::int4range::text), count(s::int8range), count(s::numrange::text),
       count(w::tsrange::text)
FROM t;
