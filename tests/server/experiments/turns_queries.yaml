name: x
variants: {head: {}, patched: {}}
rounds: 1
turns: 1
nodes: {db: {}}
setup:
  - {sql: CREATE SEQUENCE at$(i), repeat: 3}
steps:
  - queries: {files: q*.sql}
  - command: psql -Atc "SELECT last_value, right(sequencename, 1) FROM pg_sequences" >>seen
