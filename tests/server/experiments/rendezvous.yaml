# No branch can end until another has begun, so one after the other they would time out.
name: x
rounds: 1
nodes: {db: {}}
steps:
  - sql: CREATE TABLE arrived (branch int)
  - command: rm -f pipe; mkfifo pipe
  - timeout: 30
    parallel:
      - group:
          - sql: INSERT INTO arrived VALUES (1)
          - wait: {until: SELECT count(*) = 2 FROM arrived}
      - group:
          - sql: INSERT INTO arrived VALUES (2)
          - wait: {until: SELECT count(*) = 2 FROM arrived}
      - command: echo 42 >pipe
      - {command: cat pipe, value: heard}
