# The "patch" is a setting, so that the demo needs no build. It plans every execution anew. That
# costs the clients that prepare their statements, and not the others, who always plan anew.
name: replanning
title: What it costs to plan every execution
variants:
  head: {}
  patched: {settings: {plan_cache_mode: force_custom_plan}}
cases:
  protocol: [prepared, simple]
rounds: {min: 6, max: 20}
turns: 0.02
nodes:
  server: {}
setup:
  - init: {scale: 1}
steps:
  - pgbench: {builtin: select-only, protocol: $(protocol), clients: 2, seconds: 1}
