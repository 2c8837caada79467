name: x
rounds: 1
variants:
  head: {vars: {order: ASC, extra: 1}}
  patched: {vars: {order: DESC, extra: 2}, settings: {random_page_cost: 3}}
vars: {warmup: 1}
nodes: {db: {}}
setup:
  - sql: {file: suite/schema.sql}
steps:
  - sql: SET my.mark = 'kept'
  - queries: {files: suite/?-*.sql, warmup: $(warmup), repeat: 2, timeout: 1}
  - sql: SELECT last_value FROM calls
    value: calls
  - sql: {file: suite/count.sql}
    value: rows
