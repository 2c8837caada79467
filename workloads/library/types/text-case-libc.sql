-- Changes case and matches without case in a collation of the C library.
\set size 500
CREATE COLLATION libc (provider = libc, locale = 'C.UTF-8');
CREATE TABLE t AS
SELECT repeat('The Quick Élan ', 1 + i % 10) COLLATE libc AS s
FROM generate_series(1, :size) i;
\timing on
SELECT count(lower(s)), count(upper(s)), count(initcap(s)), count(s ILIKE '%élan_x%'),
       count(s ~* '\mélan\s+\d')
FROM t;
