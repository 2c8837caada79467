-- Rewrites a path pattern over a property graph into joins.
-- requires: 19
\set size 4
CREATE TABLE person (id int PRIMARY KEY, name text);
CREATE TABLE knows (id int PRIMARY KEY, source int, target int);
CREATE PROPERTY GRAPH g VERTEX TABLES (person)
  EDGE TABLES (knows SOURCE KEY (source) REFERENCES person (id)
                     DESTINATION KEY (target) REFERENCES person (id));
SET geqo_pool_size = 10;
SELECT format('SELECT * FROM GRAPH_TABLE (g MATCH (p0 IS person WHERE p0.id = 1)%s
                                          COLUMNS (p0.name))',
              string_agg(format('-[IS knows]->(p%s IS person)', i), '')) AS query
FROM generate_series(1, :size) i \gset
\timing on
EXPLAIN (COSTS OFF) :query;
EXPLAIN (COSTS OFF) :query ORDER BY name;
\timing off
