-- Calls a function that sets search_path, and resolves a name under it.
\set size 3000
CREATE FUNCTION f(name text) RETURNS bool LANGUAGE plpgsql
SET search_path = information_schema, "$user", public, pg_temp AS $$
BEGIN
    RETURN to_regclass(name) IS NULL;
END $$;
\timing on
SELECT count(f('pg_class')) FROM generate_series(1, :size) i;
