name: x
rounds: 1
vars: {on_primary: SELECT 1}
nodes:
  primary: {settings: {shared_buffers: 1MB, full_page_writes: off, autovacuum: off}}
  standby: {standby_of: primary}
setup:
  - node: primary
    sql: |
      CREATE TABLE t WITH (fillfactor = 10) AS SELECT generate_series(1, 22000) AS n;
      CREATE FUNCTION mishap() RETURNS void LANGUAGE sql
        AS 'SELECT pg_terminate_backend(pid) FROM pg_stat_replication'
steps:
  - {sql: $(on_primary), node: primary}
  - {sql: SELECT pg_sleep(0.3), node: primary, time: t}
