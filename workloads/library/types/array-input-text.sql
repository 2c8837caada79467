-- Parses arrays of strings with quotes, escapes, nulls and two dimensions.
\set size 300
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT '{' || repeat('{plain,"two words","a \"quote\"",NULL},', :size) || '{a,b,c,d}}'
FROM generate_series(1, 40) i;
\timing on
SELECT count(s::text[]) FROM t;
