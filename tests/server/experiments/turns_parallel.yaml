# The timeout is shorter than the turns of all three sides together.
name: x
variants: {head: {}, patched: {}, third: {}}
rounds: 1
turns: 1
nodes: {a: {}, b: {}}
steps:
  - time: whole
    timeout: 7
    parallel:
      - node: a
        pgbench: {seconds: 3, percentiles: true, script: SELECT pg_sleep(0.05);}
      - node: b
        pgbench: {seconds: 2, script: SELECT pg_sleep(0.05);}
