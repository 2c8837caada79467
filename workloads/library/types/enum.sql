-- Parses, prints, compares and sorts an enum with a value added in the middle.
\set size 3000
CREATE TYPE state AS ENUM ('new', 'open', 'paid', 'shipped', 'closed');
ALTER TYPE state ADD VALUE 'held' BEFORE 'paid';
CREATE TABLE t AS
SELECT s, s::state AS e
FROM (SELECT (enum_range(NULL::state))[i * 7 % 6 + 1]::text AS s
         FROM generate_series(1, :size) i) v;
\timing on
SELECT count(s::state), count(e::text), count(e = 'paid'), count(e < 'held'), count(e >= 'open'),
       min(e), max(e), count(DISTINCT e), count(enum_first(e))
FROM t;
