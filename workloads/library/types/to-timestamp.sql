-- Parses timestamps and dates with a format.
\set size 3000
CREATE TABLE t AS
SELECT to_char(z, 'YYYY-MM-DD HH24:MI:SS.US') AS a,
       to_char(z, 'Dy, DD Mon YYYY HH12:MI AM +02:00') AS b, to_char(z, 'YYYYMMDD') AS c,
       to_char(z, 'IYYY-IW-ID') AS d, to_char(z, 'FMMonth DDth YY') AS e
FROM generate_series(1, :size) i, to_timestamp(1.5e9 + i * 7919.25) z;
\timing on
SELECT count(to_timestamp(a, 'YYYY-MM-DD HH24:MI:SS.US')),
       count(to_timestamp(b, 'Dy, DD Mon YYYY HH12:MI AM TZH:TZM')), count(to_date(c, 'YYYYMMDD')),
       count(to_date(d, 'IYYY-IW-ID')), count(to_date(e, 'Month DDth YY'))
FROM t;
