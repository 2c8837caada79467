name: x
rounds: 1
variants: {head: {}, patched: {settings: {work_mem: 100kB}}}
nodes: {db: {}}
steps:
  - sql: SELECT setting::int FROM pg_settings WHERE name = 'work_mem'
    value: kilobytes
