# For a fake driver, which never does the step.
name: faked
variants: {head: {}, patched: {}}
vars: {clients: 1}
nodes: {db: {}}
steps:
  - pgbench: {clients: $(clients), seconds: 1}
