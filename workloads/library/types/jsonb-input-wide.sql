-- Parses objects with many unsorted and some repeated keys into jsonb.
\set size 1000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT (SELECT json_object_agg('key' || hashint4(j) % (:size * 2), 'v')::text
           FROM generate_series(1, :size) j)
FROM generate_series(1, 10) i;
\timing on
SELECT count(s::jsonb) FROM t;
