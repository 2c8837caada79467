-- Assigns values to variables of other types and of a domain.
\set size 20000
CREATE DOMAIN positive AS int CHECK (VALUE > 0);
CREATE FUNCTION f(n int) RETURNS positive LANGUAGE plpgsql AS $$
DECLARE
    s varchar(12);
    x numeric(12, 2);
    p positive := 1;
BEGIN
    FOR i IN 1..n LOOP
        x := i;
        s := i;
        p := s;
    END LOOP;
    RETURN p;
END $$;
\timing on
SELECT f(:size);
