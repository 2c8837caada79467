name: x
nodes: {db: {}}
rounds: 1
setup: [{sql: CREATE TABLE t (n int)}]
steps: [{command: pgverdict run inner.yaml --set "address=$db_conninfo"}]
