-- Turns long strings that need no escapes into JSON.
\set size 6000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t SELECT repeat('plain text', :size) || i FROM generate_series(1, 10) i;
\timing on
SELECT count(to_json(s)) FROM t, generate_series(1, 30) i;
