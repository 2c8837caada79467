-- Parses and computes with NaN, infinity and zero, as numerics and as floats.
-- requires: 14
\set size 15
CREATE TABLE t AS
SELECT s, s::numeric AS n, s::float8 AS f, s::float4 AS r
FROM unnest('{NaN,Infinity,-inf,0,1,-3,0.5}'::text[]) s;
\timing on
SELECT count(a.s::numeric), count(a.s::float8), count(a.s::float4), count(a.n + b.n),
       count(a.n - b.n), count(a.n * b.n), count(a.n / nullif(b.n, 0)), count(a.n % nullif(b.n, 0)),
       count(div(a.n, nullif(b.n, 0))), count(a.n < b.n), count(abs(a.n) ^ abs(b.n)),
       count(abs(a.f) ^ abs(b.f)), count(nullif(a.n, 0) ^ round(b.n)),
       count(nullif(a.f, 0) ^ round(b.f)), count(sqrt(abs(a.n))), count(exp(a.n)),
       count(ln(abs(a.n) + 1)), count(log(abs(a.n) + 2, abs(b.n) + 2)), count(sign(-a.n)),
       count(trunc(a.n)), count(ceil(a.n)), count(gcd(a.n, b.n)), count(a.n::float8),
       count(a.n::float4), count(a.f::numeric), count(a.r::numeric), count(a.n::text),
       count(to_char(a.n, '9.9EEEE')), count(exp(a.f))
FROM t a, t b, generate_series(1, :size) i;
SELECT sum(n), avg(n), stddev(n), stddev(f), stddev(r), corr(f, r) FROM t;
