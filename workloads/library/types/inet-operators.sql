-- Tests containment of, masks and sorts network addresses.
\set size 3000
CREATE TABLE t AS
SELECT set_masklen(inet '10.0.0.0' + (hashint4(i) & 16777215), 16 + i % 17) AS a,
       cidr '10.128.0.0/9' AS n
FROM generate_series(1, :size) i;
\timing on
SELECT count(a << n), count(a <<= n), count(n >> a), count(n >>= a), count(a && n), count(a = n),
       count(a < n), count(network(a)), count(broadcast(a)), count(netmask(a)), count(hostmask(a)),
       count(a & n | ~a), count(a + 1 - a), count(inet_merge(a, n)), count(family(a) + masklen(a)),
       count(hashinet(a)), count(DISTINCT a)
FROM t;
