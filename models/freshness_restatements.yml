models:
  - name: freshness_restatements
    description: >
      One row for each time that `insert_overwrite_window` changed a partition of the past. It
      tells readers why a number that they had already seen has moved.
    columns:
      - name: fqn
        description: The table, as catalog.schema.table.
      - name: table_name
        description: The table's name alone.
      - name: partition_start
        description: When the partition begins. NULL for the rows that have no time.
      - name: grain
        description: The partition's length, which is hour, day or month.
      - name: restated_at
        description: When it was rewritten.
      - name: rows_before
        description: The rows that the partition held.
      - name: rows_after
        description: The rows that it held afterwards.
      - name: row_change
        description: Rows gained, or lost if negative. Zero where only values changed.
      - name: reason
        description: >
          window; history if comparing the older partitions found it; or in such a run catch_up,
          backfill, or parent for following a parent's.
      - name: invocation_id
        description: The dbt run that did it, as in `freshness_jobs`.
