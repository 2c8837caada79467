-- Adds partitions to a table one after another.
\set size 15
CREATE TABLE t (a int, b int) PARTITION BY RANGE (a);
CREATE FUNCTION extend(n int) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 1..n LOOP
        EXECUTE format('CREATE TABLE t%s PARTITION OF t FOR VALUES FROM (%s) TO (%s)', i, i, i + 1);
    END LOOP;
END $$;
SELECT 'DROP TABLE ' || string_agg('t' || i, ', ') AS dropping
FROM generate_series(1, :size) i \gset
\timing on
SELECT extend(:size);
\timing off
:dropping;
VACUUM pg_class, pg_attribute, pg_type, pg_depend, pg_index, pg_constraint;
