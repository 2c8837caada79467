-- Replaces every match of a regular expression in long strings.
\set size 200
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('café  order 1234, ', :size) || i FROM generate_series(1, 10) i;
\timing on
SELECT count(regexp_replace(s, '\s+', ' ', 'g')),
       count(regexp_replace(s, '(\d\d)(\d+)', '\2-\1', 'g'))
FROM t;
