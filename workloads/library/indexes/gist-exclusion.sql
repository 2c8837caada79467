-- Inserts bookings under an exclusion constraint on a room and a range.
\set size 800
CREATE EXTENSION IF NOT EXISTS btree_gist;
CREATE TABLE t (room int, during int4range, EXCLUDE USING gist (room WITH =, during WITH &&));
\timing on
INSERT INTO t SELECT i % 20, int4range(i, i + 15) FROM generate_series(1, :size) i;
\timing off
TRUNCATE t;
