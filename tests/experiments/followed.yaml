# The machine is twice as slow from the fourth round on, and no variant differs.
name: x
variants: {head: {}, patched: {}}
cases: {size: [1]}
metrics: {score: {better: higher}}
steps:
  - command: echo $((size * 1000 / (1 + round / 4) + round))
    value: score
