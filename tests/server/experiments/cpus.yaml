name: x
rounds: 1
nodes: {db: {cpus: $(server)}}
steps:
  - sql: SELECT substring(pg_read_file('/proc/self/status', 0, 8192) FROM 'Cpus_allowed_list:\s*(\S+)')
    value: server_cpus
  - pgbench:
      cpus: $(client)
      transactions: 1
      script: |
        \shell grep Cpus_allowed_list /proc/self/status
        SELECT 1;
