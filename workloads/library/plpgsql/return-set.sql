-- Returns many rows with RETURN NEXT and RETURN QUERY.
\set size 15000
CREATE TABLE t AS SELECT i, 'name'::text AS s FROM generate_series(1, :size) i;
CREATE FUNCTION f(n int) RETURNS TABLE (id int, name text) LANGUAGE plpgsql AS $$
BEGIN
    name := 'next';
    FOR k IN 1..n LOOP
        id := k;
        RETURN NEXT;
    END LOOP;
    RETURN QUERY SELECT * FROM t;
END $$;
\timing on
SELECT count(*) FROM f(:size);
