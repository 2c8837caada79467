-- Replaces many occurrences of a word in long strings.
\set size 300
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('the café is open, ', :size) || i FROM generate_series(1, 100) i;
\timing on
SELECT count(replace(s, 'café', 'restaurant')), count(replace(s, ' ', '')),
       count(replace(s, 'absent', 'x'))
FROM t;
