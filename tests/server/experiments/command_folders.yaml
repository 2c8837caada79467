name: x
rounds: 2
nodes: {db: {}}
setup:
  - command: touch "$scratch/left"
steps:
  - command: |
      set -e
      test -z "$(ls -A "$scratch")"
      test "$PGDATA" = "$(psql -Atc 'SHOW data_directory')"
      echo 42 >"$scratch/answer"
      echo "$scratch" >"$out/where"
      printf 'variant,tps\na,1\nb,2\n' >"$out/table.csv"
  - command: psql -Atc "SELECT pg_read_file('$scratch/answer')::int"
    value: answer
