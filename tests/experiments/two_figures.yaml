# The patch is better in one figure and worse in the other.
name: x
rounds: {min: 3, max: 6}
primary: $(judged)
vars: {judged: speed}
variants: {head: {vars: {gain: 0}}, patched: {vars: {gain: 500}}}
metrics: {speed: {better: higher}, size: {better: lower}, same: {better: lower}}
steps:
  - {command: echo $((1000 + gain + round)), value: speed}
  - {command: echo $((1000 + gain + round)), value: size}
  - {command: echo $((1000 + (round * 700 + gain) % 900)), value: same}
