# A run of case N does what the file do-N says, if there is one.
variants: {head: {}, patched: {}}
cases: {n: [1, 2, 3]}
rounds: 2
steps:
  - value: score
    command: |
      echo $n $SLURM_JOB_PARTITION $mark >>calls
      [ ! -e do-$n ] || . ./do-$n
      echo $n
