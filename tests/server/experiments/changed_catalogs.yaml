# The catalogs of a commit that no release has: `change` makes them so.
name: x
rounds: 1
vars: {change: SELECT 1, clash: SELECT 1}
nodes:
  pub: {settings: {wal_level: logical}}
  sub: {settings: {allow_system_table_mods: on}}
setup:
  - {sql: CREATE TABLE t (id int PRIMARY KEY), node: [pub, sub]}
  - {sql: CREATE PUBLICATION p FOR TABLE t, node: pub}
  - {sql: CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p, node: sub}
  - {sql: $(change), node: sub}
steps:
  - {sql: $(clash), node: sub}
  - {sql: INSERT INTO t VALUES (1), node: pub}
  - {wait: caught_up, time: catchup, timeout: 60}
