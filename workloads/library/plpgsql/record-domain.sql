-- Passes arrays and records to a function that changes them, under a domain's check.
\set size 1000
CREATE TYPE span AS (low int, high int, label text);
CREATE DOMAIN ordered_span AS span CHECK ((VALUE).low <= (VALUE).high);
CREATE FUNCTION widen(s ordered_span, a int[]) RETURNS span LANGUAGE plpgsql AS $$
DECLARE
    other int[] := a;
BEGIN
    other[1] := s.low;
    s.high := s.high + other[1];
    s := ROW(s.low, s.high, 'wider');
    RETURN s;
END $$;
\timing on
SELECT count(widen((i, i, 'span')::span, '{1,2,3}')) FROM generate_series(1, :size) i;
