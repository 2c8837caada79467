-- Creates tables with a key, a default and a TOAST table.
\set size 5
SELECT string_agg(format('CREATE TABLE t%s (id serial PRIMARY KEY, s text NOT NULL);', i),
           ' ') AS creating,
       'DROP TABLE ' || string_agg('t' || i, ', ') AS dropping
FROM generate_series(1, :size) i \gset
SELECT format('DO $$BEGIN %s END$$', :'creating') AS creating \gset
\timing on
:creating;
\timing off
:dropping;
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
