-- Fetches rows by their tuple identifiers, one at a time and from an array.
\set size 5000
CREATE TABLE t AS SELECT i AS a FROM generate_series(1, :size) i;
CREATE TABLE places AS SELECT ctid AS place FROM t ORDER BY hashint4(a);
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT a FROM t WHERE ctid = place)) FROM places;
SELECT sum(a) FROM t WHERE ctid = ANY (ARRAY(SELECT place FROM places));
\timing off
