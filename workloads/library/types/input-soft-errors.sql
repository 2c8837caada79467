-- Checks input that is mostly invalid without raising errors.
-- requires: 16
\set size 4000
CREATE TABLE t AS
SELECT i || 'x' AS s, '2020-13-' || i % 40 AS d, '{1,' || i AS a, i || '9999999999999999999' AS big
FROM generate_series(1, :size) i;
\timing on
SELECT count(pg_input_is_valid(s, 'int4')), count(pg_input_is_valid(big, 'int8')),
       count(pg_input_is_valid(s, 'numeric')), count(pg_input_is_valid(s, 'float8')),
       count(pg_input_is_valid(d, 'date')), count(pg_input_is_valid(s, 'interval')),
       count(pg_input_is_valid(a, 'int[]')), count(pg_input_is_valid(a, 'jsonb')),
       count(pg_input_is_valid(s, 'uuid'))
FROM t;
