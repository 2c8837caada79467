-- Parses and prints IPv4 and IPv6 addresses and networks.
\set size 2000
CREATE TABLE t AS
SELECT a, a::text AS s, b, b::text AS l, network(set_masklen(a, 24))::text AS n
FROM generate_series(1, :size) i,
     LATERAL (SELECT inet '10.0.0.0' + i * 97 AS a, inet '2001:db8::1:0' + i * 7919 AS b) v;
\timing on
SELECT count(s::inet), count(l::inet), count(n::cidr), count(l::cidr), count(host(a)),
       count(b::text), count(abbrev(a::cidr)), count(abbrev(b::cidr))
FROM t;
