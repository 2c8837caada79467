name: x
rounds: 2
variants: {head: {}, patched: {}}
nodes: {db: {}}
setup:
  - command: mkdir -p early/PG_9_1 late && chown "$(stat -c %u "$(psql -Atc 'SHOW data_directory')")" early late
  - sql: CREATE TABLESPACE early LOCATION '$(here)/early'
  - sql: CREATE TABLE t TABLESPACE early AS SELECT 1 AS n
steps:
  - sql: CREATE TABLESPACE late LOCATION '$(here)/late'
  - sql: INSERT INTO t SELECT generate_series(1, 1000)
  - sql: CHECKPOINT
  - {sql: SELECT pg_relation_size('t') / 8192, value: pages}
