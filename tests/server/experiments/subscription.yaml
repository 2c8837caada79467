name: x
rounds: 1
vars:
  publication: p
  copy: true
  after_subscribing: SELECT 1
  on_sub: SELECT 1
  on_pub: SELECT 1
nodes:
  pub: {settings: {wal_level: logical, synchronous_commit: off}}
  sub: {}
setup:
  - {sql: CREATE TABLE t (id int PRIMARY KEY), node: [pub, sub]}
  - {sql: CREATE PUBLICATION p FOR TABLE t, node: pub}
  - node: sub
    sql: >
      CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION $(publication)
      WITH (copy_data = $(copy))
  - {sql: $(after_subscribing), node: pub}
steps:
  - {sql: $(on_sub), node: sub}
  - {sql: $(on_pub), node: pub}
  - {wait: caught_up, time: catchup}
  - {sql: SELECT count(*) FROM t, node: sub, value: rows}
