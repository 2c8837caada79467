-- Tests long jsonb arrays for containment.
\set size 400
CREATE TABLE t (a jsonb, b jsonb);
ALTER TABLE t ALTER a SET STORAGE EXTERNAL, ALTER b SET STORAGE EXTERNAL;
INSERT INTO t
SELECT a, b
FROM generate_series(1, 5) i,
     (SELECT jsonb_agg(j) AS a, jsonb_agg(:size + 1 - j) AS b FROM generate_series(1, :size) j) v;
\timing on
SELECT count(a @> b) FROM t;
