name: x
variants: {head: {vars: {by: 1}}, patched: {vars: {by: 0}}}
rounds: 1
turns: 1
nodes: {db: {}}
steps:
  - parallel:
      - pgbench: {seconds: 2, script: SELECT 1 / $(by);}
      - pgbench: {seconds: 2, script: SELECT pg_sleep(0.1);, measure: false}
