-- Reads and assigns to jsonb through subscripts.
-- requires: 14
\set size 600
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'tags', ARRAY['a', 'b'], 'owner', jsonb '{"city": "Oslo"}') AS j
FROM generate_series(1, :size) i;
CREATE TABLE original AS TABLE t;
\timing on
UPDATE t SET j['owner']['city'] = j['tags'][0], j['tags'][4] = j['id'], j['new']['list'][1] = '1';
\timing off
TRUNCATE t;
INSERT INTO t TABLE original;
