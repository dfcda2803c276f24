models:
  - name: freshness_hops
    description: >
      One row for each table and stored parent, for the table's latest build and for any earlier
      build that a later table still rests on. Filter on `is_latest` for one row per edge of the
      DAG. A view counts as a job of no length that runs now.
    columns:
      - name: fqn
        description: The table that the job built.
      - name: parent_fqn
        description: A stored table that it read, directly or through views.
      - name: is_latest
        description: Whether this is the table's latest build.
      - name: is_oldest_parent
        description: Whether the build took its `fresh_at` from this parent. True for at most one.
      - name: parent_fresh_at
        description: The parent's `fresh_at` when the job started. Null if its age was unknown.
      - name: parent_ready_at
        description: >
          When the data that the job read was ready: the end of the parent's job, or an observed
          source's `fresh_at`.
      - name: job_started_at
        description: When the job started.
      - name: job_ended_at
        description: When the job ended.
      - name: wait_seconds
        description: The time from `parent_ready_at` to the job's start.
      - name: job_seconds
        description: The time from the job's start to its end.
      - name: job_id
        description: The build's ledger id. Null for a view.
      - name: parent_job_id
        description: >
          The ledger id of the parent's job that was read, which is the `job_id` of the hop before.
          Null for an observed source.
