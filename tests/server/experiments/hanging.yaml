name: x
rounds: 2
nodes: {db: {}}
steps:
  - {sql: SELECT pg_backend_pid(), value: pid}
  - command: |
      psql -Atc "SHOW data_directory" -o data_directory
      head -n 1 "`cat data_directory`/postmaster.pid" >postmaster
      echo $$ >command
      [ $round = 1 ] || [ -e hung ] || { touch hung; sleep 100; }
