models:
  - name: freshness_partitions
    description: >
      One row for each day or month of a table that sets `freshness_partitions`, as it was last
      measured. A measure is null where the table lacks a time that it needs.
    columns:
      - name: fqn
        description: The table, as catalog.schema.table.
      - name: table_name
        description: The table's own name.
      - name: grain
        description: The length of the partition, day or month.
      - name: partition_date
        description: The partition's first day, in the table's `freshness_timezone`.
      - name: partition_start
        description: The instant at which the partition starts.
      - name: status
        description: >
          The verdict when it was measured: pass, warn, error, no_limit, or missing for a partition
          that should hold rows and has none.
      - name: failed_checks
        description: The measures that broke a limit, separated by commas.
      - name: row_count
        description: The number of rows.
      - name: missed_rows
        description: >
          The input rows that a windowed model lacks, as its `no_missed_rows` test counts them.
      - name: ingestion_delay_seconds
        description: The newest ingestion time minus the newest event time.
      - name: reload_lag_seconds
        description: The greatest lateness, which is a row's ingestion time minus its event time.
      - name: late_percent
        description: The share of rows whose lateness is above `freshness_late_after`.
      - name: lateness_p50_seconds
        description: The median lateness.
      - name: lateness_p95_seconds
        description: The 95th percentile of lateness.
      - name: lateness_p99_seconds
        description: The 99th percentile of lateness.
      - name: producer_buffering_seconds
        description: The mean of delivery time minus event time.
      - name: write_lag_seconds
        description: The mean of ingestion time minus delivery time.
      - name: read_lag_seconds
        description: The mean of processing time minus ingestion time.
      - name: end_to_end_seconds
        description: The mean of ingestion time minus event time.
      - name: mean_gap_seconds
        description: >
          The mean time between consecutive records, by event time, else by the partition column.
      - name: null_percent
        description: The highest share of nulls among the `not_null` columns.
      - name: null_column
        description: The column with that share, if it has any null.
      - name: null_percents
        description: Each `not_null` column's share of nulls, as the text of a JSON object.
      - name: measured_at
        description: When the partition was last read.
