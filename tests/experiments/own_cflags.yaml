name: x
rounds: 1
variants: {head: {}, tuned: {cflags: -DFAST}, later: {on_top_of: tuned}}
build: {command: mkdir "$prefix/bin"; printf %s "$cflags" | wc -c >"$prefix/bin/length"}
steps: [{command: cat "$bindir/length", value: length}]
