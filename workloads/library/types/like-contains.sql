-- Searches long multibyte strings with LIKE patterns that start with a wildcard.
\set size 10000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('a spécial request is ', :size / 20) || i FROM generate_series(1, 40) i;
\timing on
SELECT count(s LIKE '%absent%'), count(s LIKE '%spécial%requests%'), count(s LIKE '%_9'),
       count(s LIKE '%a spécial request was%')
FROM t;
