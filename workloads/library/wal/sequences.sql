-- Draws numbers from a sequence, which logs only some of them.
\set size 20000
CREATE SEQUENCE s;
\timing on
SELECT count(nextval('s')) FROM generate_series(1, :size);
\timing off
