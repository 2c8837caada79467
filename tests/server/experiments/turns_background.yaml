# The patched server keeps a process busy whether or not it has the load.
name: x
variants: {head: {vars: {spin: "false"}}, patched: {vars: {spin: "true"}}}
rounds: 2
turns: 1
nodes: {db: {}}
steps:
  - command: |
      setsid psql -c "DO 'BEGIN WHILE $spin LOOP END LOOP; END'" >/dev/null 2>&1 &
      sleep 0.3
  - pgbench: {seconds: 2, script: SELECT pg_sleep(0.01);}
