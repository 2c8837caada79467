# What a shell script must repeat: two ways of replicating, one connection, and text that stays text.
name: x
variants: {head: {}, patched: {vars: {rows: 20}, settings: {work_mem: 7MB}}}
cases: {note: ["it's, $HOME"]}
vars: {rows: 10}
rounds: 1
metrics: {rows: {better: higher}}
nodes:
  pub: {settings: {wal_level: logical}}
  sub: {initdb: [--wal-segsize=2], env: {WORD: "a 'b"}}
  copy: {standby_of: pub}
setup:
  - {node: [pub, sub], sql: "CREATE TABLE t (n int PRIMARY KEY, note text)"}
  - {node: pub, init: {tables: own_*}}
  - {node: pub, sql: CREATE PUBLICATION p FOR TABLE t}
  - {node: sub, sql: "CREATE SUBSCRIPTION s CONNECTION '$(pub.conninfo)' PUBLICATION p"}
steps:
  - {node: pub, sql: "CREATE TEMP TABLE mine AS SELECT generate_series(1, $(rows) + $(round)) n"}
  - group:
      - parallel:
          - {node: pub, pgbench: {tables: own_*, transactions: 5}}
          - {node: sub, pgbench: {script: SELECT 1;, transactions: 1, measure: false}}
          - {node: sub, check: SELECT true}
      - node: pub
        sql: |
          INSERT INTO t SELECT n, $$`touch injected` :DBNAME \q $(note)$$ FROM mine;
          SELECT 1
        time: insert_time
      - wait: caught_up
    time: whole_time
  - {node: [sub, copy], sql: "SELECT count(*) FROM t", value: rows}
  - {node: sub, sql: "SELECT max(length(note)) FROM t", value: note_length}
  - {node: sub, command: "psql -Atc 'SHOW work_mem' | tr -d MB", value: work_mem}
  - {node: sub, check: "SELECT current_setting('wal_segment_size') = '2MB'"}
  - {node: sub, sql: "CREATE TEMP TABLE e (w text); COPY e FROM PROGRAM 'echo $WORD'"}
  - {node: sub, check: "SELECT w = 'a ''b' FROM e"}
  - {node: pub, check: "SELECT $(round) < 2"}
  - {node: sub, restart: immediate, time: recovery}
