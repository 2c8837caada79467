-- Calls a function from itself, many levels deep.
\set size 20
CREATE FUNCTION f(depth int) RETURNS int LANGUAGE plpgsql AS $$
BEGIN
    RETURN CASE WHEN depth = 0 THEN 0 ELSE f(depth - 1) + 1 END;
END $$;
\timing on
SELECT sum(f(:size + i % 2)) FROM generate_series(1, 40) i;
