-- Parses long byte strings from hexadecimal.
\set size 2000
CREATE TABLE t (s text, x text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL, ALTER x SET STORAGE EXTERNAL;
INSERT INTO t
SELECT repeat(md5(i::text), :size), '\x' || repeat(md5(i::text), :size)
FROM generate_series(1, 10) i;
\timing on
SELECT count(decode(s, 'hex')), count(x::bytea) FROM t, generate_series(1, 6) i;
