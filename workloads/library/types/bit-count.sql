-- Counts the set bits of long byte strings and bit strings.
-- requires: 14
\set size 100000
CREATE TABLE t AS
SELECT repeat('z', :size)::bytea AS b, ('x' || repeat('5a', :size))::varbit AS v;
\timing on
WITH unpacked AS MATERIALIZED (SELECT b || '' AS b, v || B'' AS v FROM t)
SELECT count(bit_count(b)), count(bit_count(v)) FROM unpacked, generate_series(1, 500) i;
