-- Creates and drops functions, enums, domains and composite types.
\set size 8
CREATE FUNCTION churn(n int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        CREATE TYPE state AS ENUM ('new', 'open', 'closed');
        CREATE DOMAIN positive AS int CHECK (VALUE > 0);
        CREATE TYPE item AS (id positive, state state);
        CREATE FUNCTION id_of(item) RETURNS int LANGUAGE sql AS 'SELECT $1.id';
        DROP FUNCTION id_of;
        DROP TYPE item, positive, state;
    END LOOP;
END $$;
\timing on
SELECT churn(:size);
\timing off
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_proc, pg_enum, pg_constraint;
