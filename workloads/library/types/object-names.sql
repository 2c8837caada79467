-- Turns names of tables, types, functions and operators into OIDs and back.
\set size 600
CREATE TABLE t AS
SELECT 'pg_catalog.pg_class'::text AS rel, 'character varying(10)[]'::text AS type,
       'substr(text, int)'::text AS function, '+(int, int)'::text AS operator,
       'english'::text AS config, 'pg_monitor'::text AS role, 'pg_catalog'::text AS schema,
       'now'::text AS proc
FROM generate_series(1, :size) i;
\timing on
SELECT count(rel::regclass::text), count(to_regclass(proc)), count(type::regtype::text),
       count(function::regprocedure::text), count(proc::regproc::text),
       count(operator::regoperator::text), count(config::regconfig::text),
       count(role::regrole::text), count(schema::regnamespace::text)
FROM t;
