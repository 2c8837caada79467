-- Calls a tiny function once for each row.
\set size 15000
CREATE FUNCTION f(a int, b text) RETURNS int LANGUAGE plpgsql AS $$
BEGIN
    RETURN a + 1;
END $$;
\timing on
SELECT sum(f(i, 'x')) FROM generate_series(1, :size) i;
