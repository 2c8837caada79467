-- Searches long strings with regular expressions that match late or never.
\set size 10000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('the quick brown fox ', :size / 20) || i FROM generate_series(1, 20) i;
\timing on
SELECT count(s ~ 'fox \d+$'), count(s ~ '(cat|dog|bird)s?'), count(s ~* '\mLAZY\M') FROM t;
