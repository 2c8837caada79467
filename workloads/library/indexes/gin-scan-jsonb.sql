-- Searches GIN indexes on jsonb by containment, by key and by path.
\set size 2000
CREATE TABLE t AS
SELECT jsonb_build_object('id', i, 'k' || i % 500, true, 'tags', ARRAY['t' || i % 400],
                          'owner', jsonb_build_object('team', i % 300)) AS a
FROM generate_series(1, :size) i;
CREATE TABLE u AS TABLE t;
CREATE INDEX ON t USING gin (a);
CREATE INDEX ON u USING gin (a jsonb_path_ops);
CREATE TABLE probe AS
SELECT jsonb_build_object('owner', jsonb_build_object('team', i)) AS part,
       ARRAY['k' || i, 'k0'] AS keys,
       format('$.id == %s || $.tags[*] == "t%s" && $.owner.team == 1', i, i)::jsonpath AS test,
       format('$.owner ? (@.team == %s)', i)::jsonpath AS path
FROM generate_series(1, 40) i;
SET enable_seqscan = off;
\timing on
SELECT sum((SELECT count(*) FROM t WHERE a @> part)), sum((SELECT count(*) FROM u WHERE a @> part)),
       sum((SELECT count(*) FROM t WHERE a @@ test)), sum((SELECT count(*) FROM u WHERE a @@ test)),
       sum((SELECT count(*) FROM t WHERE a @? path)), sum((SELECT count(*) FROM u WHERE a @? path)),
       sum((SELECT count(*) FROM t WHERE a ?| keys)), sum((SELECT count(*) FROM t WHERE a ?& keys)),
       sum((SELECT count(*) FROM t WHERE a ? keys[1]))
FROM probe;
\timing off
