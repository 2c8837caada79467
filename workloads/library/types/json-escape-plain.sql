-- Turns long strings that need no escapes into JSON.
\set size 1000
CREATE TABLE t AS SELECT repeat('plain text', :size) AS s;
\timing on
WITH unpacked AS MATERIALIZED (SELECT s || '' AS s FROM t)
SELECT count(to_json(s)) FROM unpacked, generate_series(1, 1000) i;
