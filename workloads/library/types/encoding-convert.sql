-- Converts strings between UTF-8 and single-byte and multibyte encodings.
\set size 500
CREATE TABLE t (l text, j text);
ALTER TABLE t ALTER l SET STORAGE EXTERNAL, ALTER j SET STORAGE EXTERNAL;
INSERT INTO t
SELECT repeat('crème brûlée ', :size) || i, repeat('日本語 text ', :size) || i
FROM generate_series(1, 20) i;
\timing on
SELECT count(convert_from(convert_to(l, 'LATIN1'), 'LATIN1')),
       count(convert_from(convert_to(l, 'WIN1252'), 'WIN1252')),
       count(convert_from(convert_to(j, 'EUC_JP'), 'EUC_JP'))
FROM t;
