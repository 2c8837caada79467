-- Takes short slices of long values, compressed and not.
\set size 50000
CREATE TABLE t (packed bytea, plain bytea);
ALTER TABLE t ALTER plain SET STORAGE EXTERNAL;
INSERT INTO t
SELECT b, b
FROM (SELECT string_agg('row ' || i, ' ')::bytea AS b FROM generate_series(1, :size / 10) i) s;
\timing on
SELECT count(substr(packed, 1, 100)), count(substr(packed, 2000, 100)),
       count(substr(plain, :size / 2, 100)), count(length(packed))
FROM t, generate_series(1, 400) i;
