name: x
rounds: 1
vars: {mode: fast, on_sub: SELECT 1, on_pub: SELECT 1}
nodes:
  pub: {settings: {wal_level: logical}}
  sub: {}
  standby: {standby_of: pub}
setup:
  - {sql: CREATE TABLE t (id int PRIMARY KEY), node: [pub, sub]}
  - node: pub
    sql: |
      CREATE PUBLICATION p FOR TABLE t;
      CREATE FUNCTION mishap() RETURNS void LANGUAGE sql AS $$
        SELECT pg_terminate_backend(pid) FROM pg_stat_replication WHERE application_name <> 's'
      $$
  - {sql: CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p, node: sub}
steps:
  - {sql: INSERT INTO t VALUES (1), node: pub}
  - {restart: $(mode), node: [pub, sub]}
  - parallel:
      - {restart: $(mode), node: standby}
      - {sql: INSERT INTO t VALUES (2), node: pub}
  - {sql: $(on_sub), node: sub}
  - {sql: $(on_pub), node: pub}
  - {sql: INSERT INTO t VALUES (3), node: pub}
  - wait: caught_up
  - {sql: SELECT count(*) FROM t, node: [sub, standby], value: rows}
