-- Checks that long ASCII strings are valid UTF-8.
\set size 40000
CREATE TABLE t (b bytea);
ALTER TABLE t ALTER b SET STORAGE EXTERNAL;
INSERT INTO t
SELECT convert_to(repeat('plain text', :size / 10) || i, 'UTF8')
FROM generate_series(1, 10) i;
\timing on
SELECT count(convert_from(b, 'UTF8')), count(length(b, 'UTF8')) FROM t, generate_series(1, 5) i;
