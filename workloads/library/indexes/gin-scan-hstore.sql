-- Searches a GIN index on hstore, whose operator class has no three-valued test.
\set size 3000
CREATE EXTENSION IF NOT EXISTS hstore;
CREATE TABLE t AS
SELECT hstore(ARRAY['kind', 'k' || i % 300], ARRAY['v' || i % 10, 'yes']) AS a
FROM generate_series(1, :size) i;
CREATE INDEX ON t USING gin (a);
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a ?& ARRAY['kind', 'k' || k])),
       sum((SELECT count(*) FROM t WHERE a @> hstore('k' || k, 'yes')))
FROM generate_series(1, 40) k;
\timing off
