-- Inserts into the pending list of a GIN index, which overflows into the tree now and then.
\set size 2500
CREATE TABLE source AS
SELECT ARRAY[0, i % 10, i % 500, hashint4(i)] AS a FROM generate_series(1, :size) i;
CREATE TABLE t (a int[]);
CREATE INDEX ON t USING gin (a) WITH (gin_pending_list_limit = 64);
\timing on
INSERT INTO t SELECT * FROM source;
\timing off
TRUNCATE t;
