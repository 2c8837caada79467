name: x
rounds: 2
variants:
  head: {}
  patched:
    initdb: [--wal-segsize=2]
    env: {TZ: Asia/Tokyo, MARK: own, STORE_API_KEY: opensesame}
nodes:
  db:
    initdb: [--data-checksums]
    env: {MARK: shared}
steps:
  - check: SELECT current_setting('data_checksums')::bool
  - sql: SELECT setting::int / 1048576 FROM pg_settings WHERE name = 'wal_segment_size'
    value: segment
  - sql: CREATE TABLE seen (mark text); COPY seen FROM PROGRAM 'echo $MARK'
  - sql: SELECT length(mark) FROM seen
    value: mark
