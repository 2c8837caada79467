-- Prints the definitions of views of the information schema.
\set size 1
CREATE TABLE views AS
SELECT ('information_schema.' || name)::regclass AS view
FROM unnest('{columns,table_constraints,triggers}'::text[]) name;
\timing on
SELECT count(pg_get_viewdef(view, i % 2 = 0)) FROM views, generate_series(1, :size) i;
