name: x
variants: {head: {}, patched: {}}
rounds: 3
steps:
  - {command: expr 800 + $round \* 100, value: v}
