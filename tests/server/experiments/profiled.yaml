name: x
variants:
  head: {vars: {work: i}}
  patched: {vars: {work: numeric_sqrt(i * 1.000000000000000000001)}}
rounds: 1
nodes: {db: {}}
steps:
  - pgbench: {seconds: 1, script: "SELECT count($(work)) FROM generate_series(1, 3000) i;"}
