# Each run does what the test has put into step.sh.
name: x
rounds: 2
variants: {head: {}, patched: {}}
cases: {n: [1, 2, 3, 4, 5, 6, 7, 8, 9]}
steps: [{command: sh step.sh, value: score}]
