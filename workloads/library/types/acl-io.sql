-- Parses, prints and expands access control lists.
\set size 1000
CREATE TABLE t AS
SELECT s, s::aclitem[] AS a
FROM generate_series(1, :size) i,
     concat('{pg_monitor=arw*d/pg_monitor,=r/pg_monitor,pg_signal_backend=UC/pg_monitor}') s;
\timing on
SELECT count(s::aclitem[]), count(a::text), count(a @> a[2]),
       count(acldefault('r', (aclitemeq(a[1], a[2]))::int::oid))
FROM t;
SELECT count(*) FROM (SELECT aclexplode(a) FROM t) s;
