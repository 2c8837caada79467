# For a fake driver, which never does the step.
name: faked
variants: {head: {}, patched: {}}
cases: {n: [1, 2]}
rounds: {min: 3, max: 10}
metrics: {score: {better: higher}}
steps:
  - command: echo $n
    value: score
