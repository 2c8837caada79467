-- Raises errors, catches them and reads their details.
\set size 1500
CREATE FUNCTION f(n int) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
    detail text;
BEGIN
    FOR i IN 1..n LOOP
        BEGIN
            RAISE DEBUG 'trying %', i;
            RAISE EXCEPTION 'item % failed', i USING ERRCODE = 'check_violation', DETAIL = 'why';
        EXCEPTION WHEN check_violation THEN
            GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL;
        END;
    END LOOP;
    RETURN detail;
END $$;
\timing on
SELECT f(:size);
