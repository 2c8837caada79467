-- Splits long strings at a regular expression and lists all matches.
\set size 200
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('café  order 1234, ', :size) || i FROM generate_series(1, 8) i;
\timing on
SELECT count(regexp_split_to_array(s, '[ ,]+')) FROM t;
SELECT count(*) FROM t, regexp_matches(s, '(\d+)', 'g');
SELECT count(*) FROM t, regexp_split_to_table(s, ',');
