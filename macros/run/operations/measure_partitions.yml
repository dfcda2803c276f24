macros:
  - name: measure_partitions
    description: >
      The operation that fills `freshness_partitions`. With no dates it does what a run does: the
      recent partitions, and any that new rows have touched.
    arguments:
      - name: select
        type: any
        description: >
          Tables that set `freshness_partitions`, as a list or separated by commas: a model, a
          source, `source.table`, a unique id or an fqn. Default is all.
      - name: start
        type: any
        description: The first day to measure, such as 2026-01-01.
      - name: end
        type: any
        description: The last day to measure. Default is today.
