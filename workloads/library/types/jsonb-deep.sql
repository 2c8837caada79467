-- Parses, prints, searches and compares deeply nested jsonb.
\set size 100
CREATE TABLE t (s text, j jsonb);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL, ALTER j SET STORAGE EXTERNAL;
INSERT INTO t
SELECT s, s::jsonb
FROM generate_series(1, 20) i, concat(repeat('{"a": [', :size), i, repeat(']}', :size)) s;
\timing on
SELECT count(s::jsonb), count(j::text), count(j @> j), count(j = j),
       count(j @? 'strict $.** ? (@ == 0)')
FROM t;
