-- Parses JSON whose strings are long and have no escapes.
\set size 2000
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT json_build_array(repeat('plain text', :size), i)::text
FROM generate_series(1, 10) i;
\timing on
SELECT count(s::json), count(s::jsonb) FROM t, generate_series(1, 15) i;
