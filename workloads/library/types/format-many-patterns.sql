-- Formats and parses timestamps with more distinct patterns than the cache holds.
\set size 80
CREATE TABLE patterns AS
SELECT unnest(ARRAY[
    'YYYY-MM-DD HH12:MI:SS.MS A.M.', 'YYYY DDD SSSS', 'IYYY IDDD', 'J', 'CC YY MM DD', 'YYYY WW',
    'Y,YYY RM DD', 'YYYY MM W', 'YYY MON DDth BC', 'Y mon DD b.c.', 'IYY IW DY', 'IY IW ID', 'I IW',
    'FXYYYY-MM-DD HH24:MI', 'FMDay, FMDD FMMonth YYYY', 'YYYY "Q"Q MM', 'YYYY MM DD D', 'YYYY rm',
    'YYYYMMDDHH24MISS', 'YYYY HH pm', 'YYYY TZH:TZM', 'YYYY AD HH p.m.', 'DD/MM/YYYY SS.US']) AS p;
CREATE TABLE t AS SELECT to_timestamp(1.5e9 + i * 791900.25) AS z FROM generate_series(1, :size) i;
\timing on
SELECT count(to_timestamp(to_char(z, p), p)) FROM t, patterns;
