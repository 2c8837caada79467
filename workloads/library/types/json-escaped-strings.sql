-- Parses JSON whose strings are full of escapes.
\set size 500
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT '["' || repeat('a\n\"b\" \u00e9\ud83d\ude00\\', :size) || '"]'
FROM generate_series(1, 50) i;
\timing on
SELECT count(s::json), count(s::jsonb) FROM t;
