name: x
rounds: 1
vars:
  publish: TABLE t
  prepare: SELECT 1
  source: CONNECTION '$(pub.conninfo)'
  options: ""
  waits: 1
nodes:
  pub: {settings: {wal_level: logical}}
  sub:
    settings: {track_commit_timestamp: on}
    setup_settings: {track_commit_timestamp: off}
setup:
  - {sql: CREATE TABLE t (id serial PRIMARY KEY), node: [pub, sub]}
  - {sql: CREATE PUBLICATION p FOR $(publish), node: pub}
  - {sql: $(prepare), node: sub}
  - {sql: CREATE SUBSCRIPTION s $(source) PUBLICATION p $(options), node: sub}
steps:
  - repeat: $(waits)
    group:
      - {sql: INSERT INTO t DEFAULT VALUES, node: pub}
      - {wait: caught_up, timeout: 9}
  - {sql: SELECT count(*) FROM t, node: sub, value: rows}
