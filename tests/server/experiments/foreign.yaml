name: x
rounds: 1
variants: {head: {}, patched: {}}
nodes: {db: {conninfo: $(address)}}
setup: [{init: {scale: 1, schema_only: true}}]
steps:
  - command: psql -c 'CREATE TABLE IF NOT EXISTS by_command ()'
  - pgbench: {transactions: 2, script: SELECT FROM pgbench_accounts;}
