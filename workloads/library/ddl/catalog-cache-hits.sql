-- Looks up types, functions and tables that are in the catalog cache.
\set size 8000
CREATE TABLE types AS SELECT oid FROM pg_type WHERE oid < 1100;
\timing on
SELECT count(format_type(oid, NULL)), count(pg_type_is_visible(oid)), count(pg_get_userbyid(oid))
FROM types, generate_series(1, :size / 50);
