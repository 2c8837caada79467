-- Prints long byte strings in hexadecimal.
\set size 800
CREATE TABLE t (b bytea);
ALTER TABLE t ALTER b SET STORAGE EXTERNAL;
INSERT INTO t SELECT decode(repeat(md5(i::text), :size), 'hex') FROM generate_series(1, 10) i;
\timing on
SELECT count(encode(b, 'hex')), count(b::text) FROM t, generate_series(1, 15) i;
