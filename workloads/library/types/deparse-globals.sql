-- Prints the commands that would create a role and a database.
-- requires: 19
\set size 200
\timing on
SELECT count(*) > 0
FROM (SELECT pg_get_role_ddl(current_user::regrole) FROM generate_series(1, :size) i) s;
SELECT count(*) > 0
FROM (SELECT pg_get_database_ddl(current_database()::regdatabase)
         FROM generate_series(1, :size) i) s;
