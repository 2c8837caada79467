-- Searches long strings in vain for short, long and nearly matching needles.
\set size 20000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('the quick brown fox ', :size / 20) || i FROM generate_series(1, 50) i;
\timing on
SELECT count(strpos(s, 'y')), count(strpos(s, 'needle')), count(strpos(s, 'needle in a haystack')),
       count(strpos(s, 'the quick brown dog')), count(strpos(s, 'zz'))
FROM t;
