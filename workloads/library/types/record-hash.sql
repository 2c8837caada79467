-- Hashes composite values.
-- requires: 14
\set size 3000
CREATE TYPE item AS (kind int, name text, id int8);
CREATE TABLE t AS SELECT (i % 3, 'name' || i, i)::item AS a FROM generate_series(1, :size) i;
\timing on
SELECT count(hash_record(a)), count(hash_record_extended(a, 1)) FROM t, generate_series(1, 6) i;
