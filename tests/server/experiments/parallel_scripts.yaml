name: x
rounds: 1
nodes: {db: {}}
setup:
  - sql: CREATE TABLE t (side text)
  - parallel:
      - pgbench: {transactions: 10, script: INSERT INTO t VALUES ('a');}
      - pgbench: {transactions: 10, script: INSERT INTO t VALUES ('b');}
steps: [{sql: SELECT count(*) FROM t WHERE side = 'a', value: rows}]
