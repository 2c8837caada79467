-- Draws seeded random numbers of each type.
-- requires: 17
\set size 15000
SELECT setseed(0.5);
\timing on
SELECT count(random()), count(random(1, 1000)), count(random(1, 10000000000)),
       count(random(0.00, 999.99)), count(random_normal())
FROM generate_series(1, :size) i;
\timing off
SELECT setseed(0.5);
