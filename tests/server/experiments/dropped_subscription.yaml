name: x
rounds: 1
nodes:
  pub: {settings: {wal_level: logical, synchronous_commit: off}}
  sub: {}
setup:
  - {sql: CREATE TABLE t (id int PRIMARY KEY), node: [pub, sub]}
  - {sql: CREATE PUBLICATION p FOR TABLE t, node: pub}
  - {sql: CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p, node: sub}
steps:
  - {sql: DROP SUBSCRIPTION s, node: sub, time: t}
