-- Formats numbers with to_char.
\set size 1500
CREATE TABLE t AS
SELECT hashint4(i) / 1000.0 AS n, i % 3999 + 1 AS m
FROM generate_series(1, :size) i;
\timing on
SELECT count(to_char(n, 'FM9,999,990.00')), count(to_char(n, 'L9G999G999D99MI')),
       count(to_char(m, '00000')), count(to_char(m::int8, 'S9999th')),
       count(to_char(n::float8, '9999999.99PR')), count(to_char(n, '9.99EEEE')),
       count(to_char(m, 'RN')), count(to_char(m::float4, '9999V99'))
FROM t;
