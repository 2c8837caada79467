-- Looks up names that do not exist, which fills the cache with negative entries.
\set size 1000
CREATE SEQUENCE next_name;
\timing on
SELECT count(to_regclass('absent_' || nextval('next_name'))) FROM generate_series(1, :size) i;
