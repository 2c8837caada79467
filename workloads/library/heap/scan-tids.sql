-- Fetches rows by their TIDs, and by short ranges of TIDs.
-- requires: 14
\set size 8000
CREATE TABLE t AS SELECT generate_series(1, :size) AS a;
CREATE TABLE probe AS SELECT ctid AS place, a FROM t ORDER BY hashint4(a);
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT a FROM t WHERE ctid = place)) FROM probe;
SELECT sum((SELECT a FROM t WHERE ctid > place AND ctid < '(99999,0)' LIMIT 1))
FROM probe WHERE a % 8 = 0;
\timing off
