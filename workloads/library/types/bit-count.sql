-- Counts the set bits of long byte strings and bit strings.
-- requires: 14
\set size 20000
CREATE TABLE t (b bytea, v varbit);
ALTER TABLE t ALTER b SET STORAGE EXTERNAL, ALTER v SET STORAGE EXTERNAL;
INSERT INTO t
SELECT repeat('z', :size)::bytea, ('x' || repeat('5a', :size))::varbit
FROM generate_series(1, 5) i;
\timing on
SELECT count(bit_count(b)), count(bit_count(v)) FROM t, generate_series(1, 60) i;
