name: x
rounds: 1
variants: {small: {vars: {memory: 64kB}}, large: {vars: {memory: 1GB}}}
nodes: {db: {settings: {work_mem: $(memory)}}}
steps:
  - sql: SELECT pg_sleep(1.2) FROM generate_series(1, 1000000) LIMIT 1
    time: t
