name: x
nodes: {db: {}}
rounds: 1
setup: [{init: {scale: 2, tables: mine_*}}]
steps:
  - pgbench: {transactions: 1, script: "CREATE TABLE seen AS SELECT :scale AS s;"}
  - pgbench: {transactions: 5, builtin: tpcb-like, tables: mine_*}
    name: second
  - check: SELECT s = 2 AND (SELECT count(*) FROM mine_history) = 5 FROM seen
