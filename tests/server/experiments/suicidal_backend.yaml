name: x
nodes: {db: {}}
rounds: 1
steps:
  - time: t
    sql: |
      DO $$ BEGIN
        EXECUTE format('COPY (SELECT) TO PROGRAM %L', 'kill -9 ' || pg_backend_pid());
      END $$
