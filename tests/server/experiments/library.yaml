name: x
rounds: 1
nodes:
  db:
    settings:
      fsync: off
      autovacuum: off
      jit: off
      max_parallel_workers_per_gather: 0
      max_parallel_maintenance_workers: 0
      max_locks_per_transaction: 1024
      wal_level: logical
      shared_preload_libraries: pg_stat_statements
steps:
  - workloads: {files: library, warmup: 1, repeat: 1}
