-- Calls the rounding, exponential and trigonometric functions of double precision.
\set size 4000
CREATE TABLE t AS
SELECT (i % 997 + 1) / 1000::float8 AS x, hashint4(i) / 1e6::float8 AS y
FROM generate_series(1, :size) i;
\timing on
SELECT count(round(y) + ceil(y) + floor(y) + trunc(y) + sign(y)),
       count(sqrt(x) + cbrt(y) + exp(x) + ln(x) + log(x) + power(x, 2.5)),
       count(sin(y) + cos(y) + tan(y) + cot(x) + asin(x) + acos(x) + atan(y) + atan2(x, y)),
       count(sind(y) + cosd(y) + tand(x) + cotd(x) + asind(x) + acosd(x) + atand(y) + atan2d(x, y)),
       count(sinh(x) + cosh(x) + tanh(x) + asinh(x) + acosh(x + 1) + atanh(x)),
       count(degrees(x) + radians(y) + width_bucket(y, -2000, 2000, 50))
FROM t;
