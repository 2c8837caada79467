name: x
rounds: 1
nodes:
  primary: {settings: {wal_level: logical}}
  standby: {standby_of: primary, settings: {hot_standby_feedback: on}}
steps:
  - sql: SELECT pg_create_logical_replication_slot('s', 'pgoutput', failover => true)
    node: primary
  - {sql: CREATE TABLE later (), node: primary}
  - wait: caught_up
  - {sql: SELECT pg_sync_replication_slots(), node: standby, time: t, timeout: 90}
