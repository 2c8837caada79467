name: x
rounds: 1
nodes:
  pub: {settings: {wal_level: logical}}
  sub: {}
setup:
  - {node: [pub, sub], sql: "CREATE TABLE t (n int PRIMARY KEY)"}
  - {node: pub, sql: CREATE PUBLICATION p FOR TABLE t}
  - {node: sub, sql: "CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p"}
steps:
  - {node: pub, sql: "INSERT INTO t SELECT generate_series(1, 20)"}
  - wait: caught_up
  - {node: sub, restart: immediate}
  - wait: caught_up
  - {node: sub, sql: "SELECT count(*) FROM t", value: rows}
