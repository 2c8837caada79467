name: x
rounds: 1
nodes: {db: {}}
steps:
  - time: whole
    parallel:
      - pgbench:
          {transactions: 1, warmup: 1, script: SELECT 1;, percentiles: true, options: --sampling-rate=1}
      - {sql: SELECT pg_sleep(1), time: part}
