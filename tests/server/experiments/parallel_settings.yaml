name: x
rounds: 1
nodes: {db: {}}
setup: [{sql: CREATE ROLE guest}]
steps:
  - sql: SET work_mem = '7MB'; SET my.number = 42; SET ROLE guest
  - parallel:
      - {sql: SELECT setting FROM pg_settings WHERE name = 'work_mem', value: memory}
      - parallel:
          - {sql: SELECT current_setting('my.number'), value: number}
          - check: SELECT current_user = 'guest'
