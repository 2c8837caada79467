name: x
rounds: 1
vars:
  cached: fincore --noheadings --bytes --output RES
nodes: {db: {settings: {autovacuum: off, wal_keep_size: 100MB}}}
steps:
  - command: |
      psql -c "CREATE TABLESPACE s LOCATION '$scratch'" -c "
        CREATE TABLE near AS SELECT generate_series(1, 50000);
        CREATE TABLE far TABLESPACE s AS TABLE near"
      seq 50000 >"$scratch/other"
      psql -Atc "SELECT pg_walfile_name(pg_current_wal_lsn())" -c "SELECT pg_switch_wal()" \
        -c "SELECT pg_relation_filepath('near')" -c "SELECT pg_relation_filepath('far')" |
        sed '1s,^,pg_wal/,; 2d' >"$scratch/names"
  - restart: cold
  # Each file is well over a megabyte. The kernel may keep a page that it is busy with.
  - command: cd "$PGDATA" && xargs $cached <"$scratch/names" | awk '$1 < 1e6' | wc -l
    value: cold_files
  - command: $cached "$scratch/other"
    value: other_bytes
