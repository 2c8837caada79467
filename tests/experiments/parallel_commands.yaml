variants: {head: {}, patched: {}}
rounds: 2
steps:
  - time: whole
    parallel:
      - {command: echo 1, value: first, time: first_time}
      - {command: echo 2, value: second, time: second_time}
      - repeat: 3
        parallel: [{command: "true"}, {command: "true"}]
      - command: test ! -e fail
