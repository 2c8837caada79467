-- Formats and parses numbers with more distinct patterns than the cache holds.
\set size 30
CREATE TABLE patterns AS
SELECT unnest(ARRAY[
    '9999', '0000', 'FM9999.99', '9999.00', 'S9999', '9999S', 'MI9999', '9999MI', 'PL9999',
    '9999PL', 'SG9999', '9999SG', '9999PR', 'L9999', '9G999D99', '9,999.9', 'B9999.9', '9999V9',
    'FM0999.90', '9999"x"', 'FM9999MI', '9999D9S', 'FML9G999']) AS p;
CREATE TABLE t AS SELECT (i * 37 % 1999 - 999) * 1.25 AS n FROM generate_series(1, :size) i;
\timing on
SELECT count(to_number(to_char(n, p), p)), count(to_char(n::int, p)), count(to_char(n::int8, p)),
       count(to_char(n::float4, p)), count(to_char(n::float8, p)),
       count(to_char(n::float8, '9.9EEEE')), count(to_char(n::int8, '9.9EEEE')),
       count(to_char(n::int, '9.9EEEE')), count(to_char(n::float8, 'rn')),
       count(to_char(n, '9999TH'))
FROM t, patterns;
