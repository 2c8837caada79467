-- Parses, prints, computes with and casts money.
\set size 2000
CREATE TABLE t AS
SELECT (i * 123.45)::money AS m, (i * 123.45)::money::text AS s, i * 1.5 AS n, i
FROM generate_series(1, :size) i;
\timing on
SELECT count(s::money), count(m::text), count(m::numeric), count(n::money),
       count(i::money + i::int8::money),
       count(m + m - m * 2 + m / 3 + m * 1.5::float8 + m / 1.5::float8 + i::int8 * m), count(m / m),
       count(cash_words(m)), count(m < m OR m > m OR m <> m OR m = m)
FROM t;
