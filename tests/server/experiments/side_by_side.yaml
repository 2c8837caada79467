name: x
variants:
  one: {vars: {n: 1}}
  ten: {vars: {n: 10}}
nodes:
  pub: {settings: {wal_level: logical}}
  sub: {}
setup:
  - {sql: CREATE TABLE t (n int), node: [pub, sub]}
  - {sql: CREATE PUBLICATION p FOR TABLE t, node: pub}
  - {sql: CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p, node: sub}
steps:
  - {sql: INSERT INTO t VALUES ($(n)), node: pub}
  - {wait: caught_up, timeout: 30}
  - {sql: SELECT sum(n) FROM t, node: sub, value: total}
