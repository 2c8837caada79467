name: inner
rounds: 2
vars: {address: }
nodes: {db: {conninfo: $(address)}}
setup: [{sql: INSERT INTO t VALUES (1)}]
steps: [{sql: SELECT count(*) FROM t, value: rows}]
