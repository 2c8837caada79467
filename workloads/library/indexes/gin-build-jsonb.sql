-- Builds GIN indexes of both operator classes on nested jsonb.
\set size 1500
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'tags', ARRAY['t' || i % 7, 't' || i % 50], 'open', i % 2 = 0,
                          'owner', jsonb_build_object('name', 'n' || i % 100, 'boss', NULL)) AS a
FROM generate_series(1, :size) i;
\timing on
CREATE INDEX t_a ON t USING gin (a);
CREATE INDEX t_paths ON t USING gin (a jsonb_path_ops);
\timing off
DROP INDEX t_a, t_paths;
