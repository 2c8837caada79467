name: x
rounds: 1
variants: {head: {}, patched: {}}
build: {extensions: [answer]}
nodes: {db: {}}
setup: [{sql: CREATE EXTENSION answer}]
steps: [{sql: SELECT answer(), value: answer}]
