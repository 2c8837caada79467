name: x
rounds: 2
nodes: {db: {}}
variants: {head: {}, big: {settings: {work_mem: 7MB}}}
setup: [{sql: CREATE TABLE t AS SELECT random() AS r}]
steps:
  - sql: INSERT INTO t VALUES (0)
  - {sql: SELECT count(*) FROM t, value: rows}
  - {sql: SELECT max(r) FROM t, value: drawn}
  - {sql: SELECT setting FROM pg_settings WHERE name = 'work_mem', value: memory}
