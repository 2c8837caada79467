# One command that prints twenty timings, alike for both variants unless a loss is set.
name: suite
vars: {seed: 1, loss: 0, format: go}
variants: {head: {}, patched: {}}
rounds: {min: 3, max: 10}
steps:
  - command: awk -f suite.awk
