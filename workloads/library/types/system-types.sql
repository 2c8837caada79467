-- Parses, prints and compares the types for tuples, transactions, WAL positions and OIDs.
-- requires: 14
\set size 1500
CREATE TABLE t AS
SELECT format('(%s,%s)', i, i % 200 + 1) AS t, format('1/%s', to_hex(i * 7919)) AS l, i::text AS n,
       format('10:%s:12,15,19', i + 20) AS snapshot, i
FROM generate_series(1, :size) i;
\timing on
SELECT count(t::tid::text), count(DISTINCT t::tid), count(l::pg_lsn::text),
       max(l::pg_lsn + i) - min(l::pg_lsn - i), count(n::oid::text), count(n::xid::text),
       count(n::xid8::text), count(n::cid::text), count(snapshot::pg_snapshot::text),
       count(pg_visible_in_snapshot(n::xid8, snapshot::pg_snapshot)),
       count((n || ' 2 3')::oidvector::text), count('1 2 3'::int2vector::text || n)
FROM t;
