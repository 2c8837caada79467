-- Computes with infinite, ancient and end-of-month timestamps and intervals.
-- requires: 17
\set size 40
CREATE TABLE stamps AS
SELECT z, z::timestamp AS a, z::date AS d
FROM unnest('{infinity,0044-03-15 BC,2020-01-31 23:59:59.9,2021-03-01 00:00:01}'::timestamptz[]) z;
CREATE TABLE spans AS
SELECT v
FROM unnest('{infinity,-1 mon 40 days -30:00,1 mon -3 days 1:00}'::interval[]) v;
CREATE TABLE units AS SELECT u FROM unnest('{millennium,century,decade,year}'::text[]) u;
\timing on
SELECT count(a + v), count(z + v), count(d + v), count(v * 2.5), count(v / -3), count(-v),
       count(v + v), count(justify_interval(v)), count(justify_days(v)), count(justify_hours(v)),
       count(v::text), count(isfinite(v)), count(age(a, '2020-12-31 12:30:30.5')),
       count(age('2020-12-31 12:30:30.5', z)), count(a - '2020-01-01'),
       count(date_add(z, v, 'Europe/Oslo')), count(z::text), count(d::text),
       count(to_jsonb(ROW(a, z, d))), count(d < a), count(d < z), count(a < z)
FROM stamps, spans, generate_series(1, :size) i;
SELECT count(date_trunc(u, a)), count(date_trunc(u, z)), count(date_trunc(u, v)),
       count(date_part(u, a)), count(date_part(u, z)), count(pg_catalog.extract(u, d)),
       count(pg_catalog.extract(u, v)), count(extract(julian FROM z)),
       count(extract(isoyear FROM a)), count(extract(timezone_hour FROM z))
FROM stamps, spans, units, generate_series(1, :size) i;
