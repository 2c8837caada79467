-- Maps characters with translate, ascii and chr.
\set size 1000
CREATE TABLE t AS
SELECT 'crème brûlée ' || md5(i::text) AS s, i % 3000 + 32 AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(translate(s, 'àâçèéêîôû-', 'aaceeeiou')), count(ascii(s)), count(ascii(chr(n))) FROM t;
