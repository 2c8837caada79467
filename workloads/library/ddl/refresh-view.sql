-- Refreshes a materialized view, outright and concurrently.
\set size 1000
CREATE TABLE t AS SELECT i AS id, i % 7 AS amount FROM generate_series(1, :size) i;
CREATE MATERIALIZED VIEW v AS TABLE t;
CREATE UNIQUE INDEX ON v (id);
\timing on
REFRESH MATERIALIZED VIEW v;
REFRESH MATERIALIZED VIEW CONCURRENTLY v;
\timing off
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
