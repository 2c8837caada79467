-- Encodes and decodes long byte strings in base64.
\set size 1000
CREATE TABLE t (b bytea);
ALTER TABLE t ALTER b SET STORAGE EXTERNAL;
INSERT INTO t SELECT decode(repeat(md5(i::text), :size), 'hex') FROM generate_series(1, 10) i;
\timing on
SELECT count(decode(encode(b, 'base64'), 'base64')) FROM t, generate_series(1, 5) i;
