models:
  - name: freshness_groups
    description: >-
      One row per table and value of its `freshness_group_by`, judged by the table's limits.
    columns:
      - name: fqn
        description: The table, as `catalog.schema.table`.
      - name: group_value
        description: The group, as text. `(null)` stands for null.
      - name: status
        description: >-
          `pass`, `warn`, `error`, `unchecked` or `no_limit`.
      - name: fresh_at
        description: >-
          The group's newest ingestion time, else event time, and no later than its table's
          `fresh_at`.
      - name: data_age_seconds
        description: Now minus `fresh_at`.
      - name: freshness_seconds
        description: Now minus the newest event time.
      - name: staleness_seconds
        description: Now minus the last load.
      - name: ingestion_delay_seconds
        description: The newest ingestion time minus the newest event time.
      - name: next_due_at
        description: The first due time of the schedule that the group does not satisfy.
      - name: problem
        description: Why the group is `unchecked`, with the remedy.
