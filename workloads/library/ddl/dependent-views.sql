-- Creates a chain of views, each on the last, and drops it with CASCADE.
\set size 10
SET client_min_messages = warning;
CREATE FUNCTION chain(n int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    CREATE VIEW v0 AS SELECT 1 AS a, 'x'::text AS b;
    FOR i IN 1..n LOOP
        EXECUTE format('CREATE VIEW v%s AS SELECT a + 1 AS a, b FROM v%s WHERE a > 0', i, i - 1);
    END LOOP;
END $$;
\timing on
SELECT chain(:size);
DROP VIEW v0 CASCADE;
\timing off
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_rewrite;
