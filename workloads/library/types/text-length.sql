-- Counts the characters of long ASCII and multibyte strings.
\set size 5000
CREATE TABLE t (a text, m text);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER m SET STORAGE EXTERNAL;
INSERT INTO t
SELECT repeat('plain text', :size / 10) || i, repeat('naïve 日本語 ', :size / 10) || i
FROM generate_series(1, 100) i;
\timing on
SELECT count(length(a)), count(length(m)), count(octet_length(m)) FROM t;
