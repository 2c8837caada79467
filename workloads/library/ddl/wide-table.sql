-- Creates and drops a table with many columns.
\set size 50
SELECT format('CREATE TABLE t (%s)',
           string_agg('c' || i || ' int NOT NULL DEFAULT 0', ', ')) AS creating
FROM generate_series(1, least(:size, 1600)) i \gset
\timing on
:creating;
DROP TABLE t;
\timing off
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
