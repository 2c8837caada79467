-- Looks up many names that the catalog cache knows not to exist.
\set size 3000
CREATE TABLE t AS SELECT 'absent_' || i AS name FROM generate_series(1, :size) i;
SELECT count(to_regclass(name)) FROM t;
\timing on
SELECT count(to_regclass(name)) FROM t, generate_series(1, 3) i;
