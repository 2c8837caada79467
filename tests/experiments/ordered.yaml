name: x
variants: {head: {}, patched: {}}
rounds: 3
steps:
  - {command: printf %.1s $variant >>order; echo $round, value: v}
