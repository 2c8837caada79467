name: x
rounds: 1
nodes: {pub: {settings: {wal_level: logical}}, sub: {}}
setup:
  - {sql: CREATE TABLE t (id int PRIMARY KEY), node: [pub, sub]}
  - {sql: "INSERT INTO t SELECT generate_series(1, 30)", node: pub}
  - {sql: CREATE PUBLICATION p FOR TABLE t, node: pub}
  - sql: CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p WITH (copy_data = off)
    node: sub
steps:
  - {sql: DELETE FROM t, node: pub}
  - {wait: caught_up, time: catchup}
