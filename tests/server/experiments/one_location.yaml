name: x
variants: {one: {}, other: {}}
nodes: {db: {}}
setup:
  - command: mkdir -p own_one own_other shared && chown "$(stat -c %u "$(psql -Atc 'SHOW data_directory')")" own_* shared
  - sql: CREATE TABLESPACE own LOCATION '$(here)/own_$(variant)'
  - sql: CREATE TABLESPACE shared LOCATION '$(here)/shared'
  - sql: CREATE TABLE t TABLESPACE shared AS SELECT 1 AS n
steps:
  - {sql: INSERT INTO t VALUES (1), time: insert}
