name: x
nodes: {db: {}}
rounds: 3
variants: {head: {settings: {my.rows: 100}}, big: {settings: {my.rows: 1000}}}
setup: [{sql: CREATE TABLE t (n int)}]
steps:
  - pgbench:
      transactions: 20
      script: INSERT INTO t SELECT generate_series(1, current_setting('my.rows')::int);
