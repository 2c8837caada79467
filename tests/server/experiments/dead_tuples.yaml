name: x
nodes: {db: {}}
rounds: 1
setup:
  - sql: CREATE TABLE t WITH (autovacuum_enabled = off) AS SELECT generate_series(1, 500)
steps:
  - sql: CHECKPOINT
  - sql: DELETE FROM t
  - {sql: SELECT 7, value: wal_bytes}
  - sql: SELECT pg_sleep(0.5)
