# Every verb and option of release 1.0.0. test_spec.c pins its fingerprints, so it may not change.
name: x
prewarm: true
rounds: 1
build: {tool: meson, cflags: -O1 -g, options: [-Dssl=none, -Dicu=disabled]}
vars: {rows: 10, twice: $(rows)0, nothing: ""}
variants:
  head: {}
  patched: {vars: {rows: 20}, settings: {work_mem: 8MB}}
cases: {clients: [1, 4]}
nodes:
  pub: {settings: {wal_level: logical}, setup_settings: {fsync: "off"}, cpus: "0"}
  standby: {standby_of: pub}
  sub: {}
setup:
  - {node: pub, init: {scale: 2}}
  - {node: sub, init: {schema_only: true, tables: pub_*}}
  - {node: [pub, sub], sql: CREATE DATABASE other}
  - {node: pub, sql: $(nothing)}
  - wait: ready
steps:
  - {node: sub, pgbench: {builtin: select-only, tables: pub_*, seconds: 1, warmup: 2, cpus: 0-1}}
  - {node: pub, pgbench: {clients: $(clients), transactions: 5}}
  - time: both
    node: pub
    parallel:
      - name: it's mine
        pgbench:
          script: |
            \set n random(1, $(rows))

            SELECT :n; -- né
          clients: 2
          threads: 2
          seconds: 1
          scale: 3
          protocol: prepared
          rate: 100
          define: {b: two words, a: 1}
          options: --max-tries=2 -D 'c=d e'
          percentiles: true
      - group:
          - {sql: SELECT $(twice), database: other, value: twice, timeout: 5}
          - {check: SELECT true}
  - {wait: caught_up, time: lag}
  - {node: sub, wait: {until: SELECT true}}
  - {node: pub, log: {count: ERROR}, value: errors}
  - {node: pub, log: {from: starting, to: complete}, time: checkpoint}
  - {command: echo $rows, value: rows}
  - {command: "true", repeat: 2, time: each_$(i)}
  - {node: pub, sql: SELECT $(i) + $(round), repeat: 3, time: all}
  - {node: pub, sql: SELECT 1, repeat: 1}
  - {node: pub, sql: SELECT 1, repeat: 0}
