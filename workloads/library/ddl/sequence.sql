-- Draws values from a sequence with a cache and from one without.
\set size 15000
CREATE SEQUENCE plain;
CREATE SEQUENCE cached CACHE 100;
\timing on
SELECT count(nextval('plain')), count(nextval('cached')), count(currval('plain'))
FROM generate_series(1, :size) i;
