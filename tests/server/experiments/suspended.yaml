name: x
rounds: 1
steps:
  - {command: 'kill -STOP $PPID; sleep 0.2; kill -CONT $PPID', time: t}
