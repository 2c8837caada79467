-- Prints a property graph and a view that matches a pattern in it.
-- requires: 19
\set size 100
CREATE TABLE person (id int PRIMARY KEY, name text);
CREATE TABLE knows (id int PRIMARY KEY, a int, b int);
CREATE PROPERTY GRAPH g
    VERTEX TABLES (person LABEL person PROPERTIES (id, upper(name) AS loud) LABEL thing)
    EDGE TABLES (knows SOURCE KEY (a) REFERENCES person (id)
                       DESTINATION KEY (b) REFERENCES person (id));
CREATE VIEW v AS
SELECT * FROM GRAPH_TABLE (g MATCH (x IS person | thing WHERE x.id > 0)-[IS knows]->(y)<-[]-(z)
                           COLUMNS (x.loud, y.id));
\timing on
SELECT count(pg_get_propgraphdef('g'::regclass)), count(pg_get_viewdef('v'::regclass))
FROM generate_series(1, :size) i;
