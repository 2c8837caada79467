# Needs no server. test_spec.c pins its fingerprints, so it may not change.
name: x
rounds: 2
vars: {score: 7}
variants: {head: {}, patched: {}}
cases: {size: [1, 2]}
steps: [{command: echo $score, value: score}]
