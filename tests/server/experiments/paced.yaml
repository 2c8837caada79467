name: x
rounds: 1
variants: {head: {}, patched: {}}
nodes: {db: {}}
steps:
  - pgbench: {script: SELECT 1;, rate: 500, transactions: 20}
  - {sql: SELECT 1, time: after}
