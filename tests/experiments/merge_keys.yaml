name: x
rounds: 1
vars: {c: 9}
variants:
  first: {vars: &first {a: 1, b: 2}}
  second: {vars: &second {a: 4, b: 5, c: 3}}
  both: {vars: &both {<<: [*first, *second]}}
  own: {vars: {b: 7, <<: *both}}
steps:
  - {<<: {command: exit 1, value: v}, command: echo $a$b$c}
