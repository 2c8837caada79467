-- Enters and leaves a block with a handler, without any error.
\set size 8000
CREATE FUNCTION f(n int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    total int := 0;
BEGIN
    FOR i IN 1..n LOOP
        BEGIN
            total := total + 1;
        EXCEPTION WHEN others THEN
            total := 0;
        END;
    END LOOP;
    RETURN total;
END $$;
\timing on
SELECT f(:size);
