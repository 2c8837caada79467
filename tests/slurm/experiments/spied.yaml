rounds: 1
steps: [{command: echo 1, value: one}]
