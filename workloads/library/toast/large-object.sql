-- Writes and reads pieces of a large object.
\set size 100
CREATE TABLE t (id oid);
\timing on
INSERT INTO t SELECT lo_from_bytea(0, repeat('0123456789', :size * 100)::bytea);
SELECT count(lo_put(id, i * 900, 'changed')), count(lo_get(id, i * 500, 3000))
FROM t, generate_series(1, :size) i;
\timing off
SELECT lo_unlink(id) FROM t;
TRUNCATE t;
VACUUM pg_largeobject;
