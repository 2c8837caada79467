-- Parses, prints, compares and aggregates booleans.
\set size 3000
CREATE TABLE t AS
SELECT i % 3 = 0 AS b, (ARRAY['t', 'false', 'yes', 'off', '1', ' TRUE '])[i % 6 + 1] AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::bool), count(b::text), count(b < (s = 't')), count(b = (s = '1')), bool_and(b),
       bool_or(b)
FROM t, generate_series(1, 6) i;
