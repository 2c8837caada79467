# The last branch fails once the others are under way. Left alone, each would leave a file.
name: x
rounds: 1
nodes: {db: {}}
steps:
  - command: rm -f pipe; mkfifo pipe
  - parallel:
      - command: echo >pipe; sleep 20; touch survived_command
      - sql: SELECT pg_sleep(20); COPY (SELECT) TO '$(here)/survived_sql'
      - group:
          - wait: {until: SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'}
          - command: cat pipe; touch failed; exit 7
  - command: touch survived_next
