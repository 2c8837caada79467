-- Runs IF, CASE, WHILE, CONTINUE and nested blocks.
\set size 15000
CREATE FUNCTION f(n int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    hits int := 0;
BEGIN
    WHILE n > 0 LOOP
        n := n - 1;
        CONTINUE WHEN n % 11 = 0;
        IF n % 3 = 0 THEN hits := hits + 1; ELSIF n % 3 = 1 THEN hits := hits + 2; END IF;
        DECLARE
            rest int := n % 4;
        BEGIN
            CASE rest WHEN 0, 1 THEN hits := hits - 1; ELSE ASSERT rest > 1; END CASE;
        END;
    END LOOP;
    RETURN hits;
END $$;
\timing on
SELECT f(:size);
