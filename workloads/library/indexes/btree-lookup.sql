-- Looks up integers one by one in a primary key, in random order.
\set size 5000
CREATE TABLE t AS SELECT i AS a, i AS b FROM generate_series(1, 4 * :size) i;
ALTER TABLE t ADD PRIMARY KEY (a);
CREATE TABLE probe AS SELECT abs(hashint4(i) % (4 * :size)) AS k FROM generate_series(1, :size) i;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
\timing on
SELECT sum((SELECT b FROM t WHERE a = k)) FROM probe;
\timing off
