# Provides two running servers to foreign.sh.
name: outer
rounds: 1
nodes: {a: {}, b: {}}
setup:
  - {sql: CREATE DATABASE bench, node: [a, b]}
steps:
  - {command: sh "$SOURCE/tests/server/experiments/foreign.sh" >foreign.log 2>&1 || ! cat foreign.log}
