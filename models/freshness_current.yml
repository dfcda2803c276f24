models:
  - name: freshness_current
    description: >-
      One row per table: how fresh it is now, and whose fault it is if that is not enough.
    columns:
      - name: fqn
        description: The table, as `catalog.schema.table`.
      - name: table_catalog
        description: The table's database.
      - name: table_schema
        description: The table's schema.
      - name: table_name
        description: The table's name.
      - name: project
        description: >-
          The dbt project that declares the table. Null for one that only a loader reports.
      - name: unique_id
        description: The dbt node.
      - name: resource_type
        description: >-
          `source`, `model`, `seed`, `snapshot`, or `external` for a table that only a loader
          reports.
      - name: materialized
        description: dbt's materialization.
      - name: system
        description: >-
          Who wrote the table's last job: `dbt`, `airflow` and so on.
      - name: owner
        description: >-
          `meta.owner`, else the owner of the model's group.
      - name: tags
        description: dbt tags, separated by commas.
      - name: layer
        description: A model's top folder; otherwise its resource type.
      - name: status
        description: >-
          `pass`, `warn`, `error`, `empty`, `never_built`, `missing`, `unchecked` or `no_limit`.
      - name: fresh_at
        description: >-
          The moment up to which the table reflects its sources. Null if that is not known.
      - name: basis
        description: >-
          Where `fresh_at` comes from: `inherited`, `ingestion_time`, `loader`, `event_time`,
          `job_start`, `cloned` or `static`; or `unknown`.
      - name: data_age_seconds
        description: Now minus `fresh_at`.
      - name: freshness_seconds
        description: Now minus the newest event time.
      - name: staleness_seconds
        description: Now minus the last load.
      - name: ingestion_delay_seconds
        description: The newest ingestion time minus the newest event time.
      - name: cause
        description: >-
          Of a breach: `source` if the data has not landed, `pipeline` if it has landed and was not
          processed.
      - name: root_cause_fqn
        description: >-
          Of a breach, an `unchecked` or an unknown age: the table to look at first.
      - name: unknown_parents
        description: The tables upstream that cannot be dated, separated by commas.
      - name: has_future_rows
        description: Whether a time lies ahead of the clock. Such times are ignored.
      - name: problem
        description: >-
          Why the table is `unchecked` or of unknown age, or what else may be wrong, with the remedy.
      - name: newest_event_at
        description: The newest event time.
      - name: last_loaded_at
        description: The last build, reported job or ingestion time.
      - name: last_observed_at
        description: When this environment last observed the table.
      - name: warn_at
        description: When the first warning limit runs out, if no data comes.
      - name: error_at
        description: When the first error limit runs out, if no data comes.
      - name: next_due_at
        description: The first due time of the schedule that the data does not satisfy.
      - name: warn_after_seconds
        description: The warning limit on data age.
      - name: error_after_seconds
        description: The error limit on data age.
      - name: freshness_warn_after_seconds
        description: The warning limit on freshness.
      - name: freshness_error_after_seconds
        description: The error limit on freshness.
      - name: staleness_warn_after_seconds
        description: The warning limit on staleness.
      - name: staleness_error_after_seconds
        description: The error limit on staleness.
      - name: ingestion_delay_warn_after_seconds
        description: The warning limit on ingestion delay.
      - name: ingestion_delay_error_after_seconds
        description: The error limit on ingestion delay.
      - name: checked_at
        description: >-
          The views' clock: now, or `dbt_freshness_now`.
      - name: lookback_seconds
        description: The lookback of a model that uses `insert_overwrite_window`.
      - name: lookback_basis
        description: >-
          The time that lookback counts: `ingestion_time` or `event_time`.
      - name: reporting_timezone
        description: The zone of the other views' days and months.
