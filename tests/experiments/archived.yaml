name: x
rounds: 2
variants: {head: {vars: {rate: 5}}, patched: {vars: {rate: 6}}}
steps: [{command: echo $rate, value: tps}]
