name: x
rounds: 1
nodes: {db: {settings: {restart_after_crash: on}}}
steps:
  - command: |
      pid=$(psql -Atc "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
      test "$pid" -gt 0 && kill -9 "$pid"
      until grep -q reinitializing "$PGDATA.log" && pg_isready; do sleep 0.1; done
  - {restart: immediate, time: downtime}
