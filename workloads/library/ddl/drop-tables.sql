-- Drops many small tables in one statement.
\set size 30
SELECT format('DO $$BEGIN %s END$$', string_agg(format('CREATE TABLE t%s (a int);', i), ' '))
           AS creating,
       'DROP TABLE ' || string_agg('t' || i, ', ') AS dropping
FROM generate_series(1, :size) i \gset
:creating;
\timing on
:dropping;
\timing off
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
:creating;
