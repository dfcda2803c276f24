models:
  - name: freshness_jobs
    description: One row per ledger row that concerns this environment.
    columns:
      - name: id
        description: The ledger row.
      - name: fqn
        description: The table, as `catalog.schema.table`.
      - name: table_name
        description: The table's name.
      - name: system
        description: Who wrote the row.
      - name: kind
        description: >-
          `build`, `report`, `observation`, `arrival` for a load that an observation revealed,
          `trial`, `clone` or `weighed`.
      - name: job_started_at
        description: When this table's job started.
      - name: job_ended_at
        description: When it ended.
      - name: job_duration_seconds
        description: How long it took.
      - name: fresh_at
        description: The table's `fresh_at` after the job.
      - name: basis
        description: Where that came from.
      - name: time_to_insight_seconds
        description: The end of a build or reported job minus its `fresh_at`.
      - name: highwater_start
        description: >-
          The start of the range of ingestion time, else event time, that the job covered.
      - name: highwater_end
        description: The end of that range.
      - name: recorded_at
        description: When the row was written, by the warehouse's clock.
      - name: invocation_id
        description: The dbt invocation.
      - name: problem
        description: Why the table could not be read.
