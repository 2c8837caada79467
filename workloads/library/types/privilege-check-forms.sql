-- Checks privileges with the role and the object each given by name and by OID.
\set size 100
CREATE TABLE t (a int);
CREATE SEQUENCE s;
CREATE TABLE objects (function text, name text, id oid, privilege text);
INSERT INTO objects VALUES
    ('has_table_privilege', 't', 't'::regclass, 'SELECT'),
    ('has_any_column_privilege', 't', 't'::regclass, 'SELECT'),
    ('has_sequence_privilege', 's', 's'::regclass, 'USAGE'),
    ('has_schema_privilege', 'pg_catalog', 'pg_catalog'::regnamespace, 'USAGE'),
    ('has_function_privilege', 'now()', 'now'::regproc, 'EXECUTE'),
    ('has_type_privilege', 'int4', 'int4'::regtype, 'USAGE'),
    ('pg_has_role', 'pg_monitor', 'pg_monitor'::regrole, 'USAGE');
INSERT INTO objects
SELECT 'has_database_privilege', datname, oid, 'TEMP' FROM pg_database WHERE datname = 'template1'
UNION SELECT 'has_language_privilege', lanname, oid, 'USAGE' FROM pg_language WHERE lanname = 'sql'
UNION SELECT 'has_tablespace_privilege', spcname, oid, 'CREATE' FROM pg_tablespace;
CREATE TABLE roles AS
SELECT unnest(ARRAY['', '''pg_monitor'', ', '''pg_monitor''::regrole::oid, ']) AS role;
SELECT string_agg(format('count(%s(%s%s, %L))', function, role, object, privilege), ', ') AS checks
FROM objects, roles, unnest(ARRAY[quote_literal(name), id || '::oid']) object \gset
SELECT string_agg(format('count(has_column_privilege(%s%s, %s, ''SELECT''))', role, rel, col), ', ')
           AS column_checks
FROM roles, unnest(ARRAY['''t''', '''t''::regclass::oid']) rel,
     unnest(ARRAY['''a''', '1::int2']) col \gset
\timing on
SELECT :checks, :column_checks FROM generate_series(1, :size);
