-- Changes the owner of tables that have privileges, under default privileges.
\set size 20
SELECT current_schema AS schema \gset
ALTER DEFAULT PRIVILEGES IN SCHEMA :schema GRANT SELECT ON TABLES TO pg_signal_backend;
SELECT format('DO $$BEGIN %s END$$',
              string_agg(format('CREATE TABLE t%s (a int); ALTER TABLE t%1$s OWNER TO pg_monitor;',
                                i), ' ')) AS creating,
       'DROP TABLE ' || string_agg('t' || i, ', ') AS dropping
FROM generate_series(1, :size) i \gset
\timing on
:creating;
\timing off
:dropping;
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
