-- Parses JSON whose strings are long and have no escapes.
\set size 1000
CREATE TABLE t AS
SELECT json_build_array(repeat('plain text', :size))::text AS s
FROM generate_series(1, 1) i;
\timing on
WITH unpacked AS MATERIALIZED (SELECT s || '' AS s FROM t)
SELECT count(s::json), count(s::jsonb) FROM unpacked, generate_series(1, 500) i;
