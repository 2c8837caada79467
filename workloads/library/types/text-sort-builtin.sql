-- Sorts and compares accented strings in the built-in collation.
-- requires: 17
\set size 8000
CREATE TABLE t AS
SELECT ('Émile ' || md5(i::text)) COLLATE pg_c_utf8 AS s
FROM generate_series(1, :size) i;
\timing on
SELECT s FROM t WHERE s > 'É' ORDER BY s OFFSET :size - 1;
