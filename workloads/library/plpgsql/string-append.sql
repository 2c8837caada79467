-- Grows a string by appending to it in a loop.
\set size 3000
CREATE FUNCTION f(n int) RETURNS int LANGUAGE plpgsql AS $$
DECLARE
    s text := '';
BEGIN
    FOR i IN 1..n LOOP
        s := s || 'item ' || i || ', ';
    END LOOP;
    RETURN octet_length(s);
END $$;
\timing on
SELECT f(:size);
