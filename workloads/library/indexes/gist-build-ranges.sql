-- Builds a GiST index on ranges of time that overlap.
\set size 4000
CREATE TABLE t AS
SELECT tsrange(start, start + i % 50 * interval '1 hour') AS a
FROM generate_series(1, :size) i,
     make_timestamp(2000 + i % 20, 1 + i % 11, 1 + i % 27, 0, 0, 0) start;
\timing on
CREATE INDEX t_a ON t USING gist (a);
\timing off
DROP INDEX t_a;
