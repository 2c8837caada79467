-- Asks whether a role has privileges on tables, columns and other objects.
\set size 1000
CREATE TABLE t (a int, b int);
GRANT SELECT (a), INSERT ON t TO pg_read_all_stats;
CREATE SEQUENCE s;
CREATE TABLE roles AS SELECT 'pg_monitor'::name AS r FROM generate_series(1, :size) i;
\timing on
SELECT count(has_table_privilege(r, 't', 'INSERT, UPDATE')),
       count(has_column_privilege(r, 't', 'a', 'SELECT')),
       count(has_any_column_privilege(r, 't', 'UPDATE')),
       count(has_sequence_privilege(r, 's', 'USAGE')),
       count(has_schema_privilege(r, 'pg_catalog', 'USAGE')),
       count(has_database_privilege(r, current_database(), 'CONNECT')),
       count(has_function_privilege(r, 'now()', 'EXECUTE')),
       count(has_type_privilege(r, 'int4', 'USAGE')),
       count(has_language_privilege(r, 'sql', 'USAGE')),
       count(has_tablespace_privilege(r, 'pg_default', 'CREATE')),
       count(pg_has_role(r, 'pg_read_all_stats', 'MEMBER'))
FROM roles;
