-- Prints and parses byte strings in the escape format.
\set size 1000
SET bytea_output = escape;
CREATE TABLE t (b bytea);
ALTER TABLE t ALTER b SET STORAGE EXTERNAL;
INSERT INTO t SELECT decode(repeat(md5(i::text), :size), 'hex') FROM generate_series(1, 20) i;
\timing on
SELECT count(decode(encode(b, 'escape'), 'escape')), count(b::text::bytea) FROM t;
