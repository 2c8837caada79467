-- Extracts every field from each of the date and time types.
-- requires: 14
\set size 400
CREATE TABLE t AS
SELECT z, z::timestamp AS a, z::date AS d, z::time AS c, z::timetz AS cz, age(z, '2001-02-03') AS v
FROM generate_series(1, :size) i, to_timestamp(1.5e9 + i * 79190.5) z;
CREATE TABLE days AS
SELECT f
FROM unnest('{day,month,quarter,year,decade,century,millennium,epoch}'::text[]) f;
CREATE TABLE weeks AS SELECT f FROM unnest('{week,dow,isodow,doy,isoyear,julian}'::text[]) f;
CREATE TABLE hours AS
SELECT f
FROM unnest('{microseconds,milliseconds,second,minute,hour}'::text[]) f;
\timing on
SELECT count(date_part(f, z)), count(date_part(f, a)), count(pg_catalog.extract(f, d)),
       count(pg_catalog.extract(f, v))
FROM t, days;
SELECT count(date_part(f, z)), count(date_part(f, a)), count(pg_catalog.extract(f, d))
FROM t, weeks;
SELECT count(pg_catalog.extract(f, z)), count(pg_catalog.extract(f, a)),
       count(pg_catalog.extract(f, c)), count(pg_catalog.extract(f, cz)), count(date_part(f, v))
FROM t, hours;
