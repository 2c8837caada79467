-- Casts through text, and to domains with constraints.
\set size 15000
CREATE DOMAIN positive AS int NOT NULL CHECK (VALUE > 0);
CREATE DOMAIN bounded AS positive CHECK (VALUE < 1000000000);
CREATE DOMAIN word AS text CHECK (VALUE <> '');
CREATE TABLE t AS SELECT i AS a, i::text AS b FROM generate_series(1, :size) i;
\timing on
SELECT count(a::text), count(b::int8), count(a::bounded), count(b::word), count(current_date + a)
FROM t;
\timing off
