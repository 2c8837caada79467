-- Formats timestamps and intervals with names, weeks, eras and zones.
\set size 1000
CREATE TABLE t AS
SELECT to_timestamp(1.5e9 + i * 79190.25) AS z, i * interval '61 min' AS v
FROM generate_series(1, :size) i;
\timing on
SELECT count(to_char(z, 'FMDay, FMDDth FMMonth YYYY, HH12:MI:SS.MS AM TZ')),
       count(to_char(z, 'DAY day DY Dy dy MONTH month MON Mon mon TMDay TMMonth')),
       count(to_char(z, 'IYYY-IW-ID IDDD DDD D W WW Q CC J RM Y,YYY YYY Y SSSS')),
       count(to_char(z, 'BC b.c. am P.M. tz OF TZH:TZM "quoted"')),
       count(to_char(v, 'DD HH24:MI:SS'))
FROM t;
