-- Makes a table with indexes of each kind unlogged, and logged again.
\set size 2000
CREATE TABLE t AS SELECT generate_series(1, :size) AS a, NULL::int4range AS r, NULL::int[] AS list;
CREATE INDEX ON t (a) WHERE a < 10;
CREATE INDEX ON t USING hash (a) WHERE a < 10;
CREATE INDEX ON t USING brin (a) WHERE a < 10;
CREATE INDEX ON t USING gist (r) WHERE a < 10;
CREATE INDEX ON t USING spgist (r) WHERE a < 10;
CREATE INDEX ON t USING gin (list) WHERE a < 10;
\timing on
ALTER TABLE t SET UNLOGGED;
ALTER TABLE t SET LOGGED;
\timing off
