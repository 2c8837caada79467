-- Creates, fills and drops a temporary table in each transaction.
\set size 10
CREATE PROCEDURE run(n int) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        CREATE TEMP TABLE scratch (a int, b int) ON COMMIT DROP;
        INSERT INTO scratch VALUES (1, 2);
        COMMIT;
    END LOOP;
END $$;
\timing on
CALL run(:size);
\timing off
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
