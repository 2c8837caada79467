-- Checks the syntax of long JSON documents.
\set size 300
CREATE TABLE t (s text);
ALTER TABLE t ALTER s SET STORAGE EXTERNAL;
INSERT INTO t
SELECT document
FROM generate_series(1, 50) i,
     (SELECT json_agg(json_build_object('id', j, 'name', 'item ' || j, 'price', j * 1.25,
                                        'tags', ARRAY['a', 'b'], 'sold', true, 'note', NULL))
      FROM generate_series(1, :size) j) v (document);
\timing on
SELECT count(s::json) FROM t;
