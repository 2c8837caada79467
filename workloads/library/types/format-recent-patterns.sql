-- Parses zones, localized names, fractions and Roman numerals with a format.
-- requires: 18
\set size 2000
CREATE TABLE t AS
SELECT to_char(z, 'YYYY TMMonth DD TMDy SS.FF3 TZ') AS a,
       to_char(z, 'YYYY TMMon TMDay SS.FF6 OF') AS b, to_char(i % 3999 + 1, 'FMRN') AS roman, z
FROM generate_series(1, :size) i, to_timestamp(1.5e9 + i * 79190.25) z;
\timing on
SELECT count(to_timestamp(a, 'YYYY TMMonth DD TMDy SS.FF3 TZ')),
       count(to_timestamp(b, 'YYYY TMMon TMDay SS.FF6 OF')), count(to_number(roman, 'RN')),
       count(to_char(z, 'FF1 FF2 FF4 FF5 TMMONTH TMmonth TMMON TMmon TMDAY TMday TMDY TMdy'))
FROM t;
