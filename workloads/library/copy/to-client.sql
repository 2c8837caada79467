-- Sends the result of a query to the client.
\set size 20000
CREATE TABLE t AS SELECT i, 'customer ' || md5(i::text) AS s FROM generate_series(1, :size) i;
\timing on
COPY (SELECT * FROM t) TO STDOUT;
