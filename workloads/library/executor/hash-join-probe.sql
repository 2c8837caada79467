-- Probes small hash tables with the rows of a fact table, all of which match.
\set size 20000
CREATE TABLE fact AS
  SELECT 1 + i % 100 AS a, 1 + i % 97 AS b, 1 + i % 89 AS c FROM generate_series(1, :size) i;
CREATE TABLE dimension (id int PRIMARY KEY);
INSERT INTO dimension SELECT i FROM generate_series(1, 100) i;
VACUUM fact, dimension;
SET enable_mergejoin = off;
SET enable_nestloop = off;
\timing on
SELECT count(*)
FROM fact JOIN dimension x ON x.id = a JOIN dimension y ON y.id = b JOIN dimension z ON z.id = c;
\timing off
