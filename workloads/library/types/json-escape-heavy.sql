-- Turns strings full of quotes, newlines and control characters into JSON.
\set size 300
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat(E'say "hi"\n\tC:\\dir\x01 ', :size) || i FROM generate_series(1, 10) i;
\timing on
SELECT count(to_json(s)) FROM t, generate_series(1, 10) i;
