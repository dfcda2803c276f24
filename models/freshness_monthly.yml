models:
  - name: freshness_monthly
    description: >-
      One row per table and month: its service level.
    columns:
      - name: fqn
        description: The table, as `catalog.schema.table`.
      - name: month
        description: The month's first day.
      - name: project
        description: >-
          The dbt project that declares the table. Null for one that only a loader reports.
      - name: owner
        description: >-
          `meta.owner`, else the owner of the model's group.
      - name: tags
        description: dbt tags, separated by commas.
      - name: layer
        description: A model's top folder; otherwise its resource type.
      - name: days_met_percent
        description: >-
          Of the days that ended with a verdict, the share that ended in `pass` or `warn`.
      - name: kpi_percent
        description: >-
          The share of the judged time that was `pass` or `warn`. Null for a table with no limit.
      - name: coverage_percent
        description: The share of the time under a limit that was judged, and not `unchecked`.
      - name: end_status
        description: The status at the end of the period, or now if it has not ended.
      - name: pass_seconds
        description: Time in `pass`, while the table had a limit.
      - name: warn_seconds
        description: Time in `warn`, while the table had a limit.
      - name: error_seconds
        description: Time in `error`, while the table had a limit.
      - name: empty_seconds
        description: Time in `empty`, while the table had a limit.
      - name: unchecked_seconds
        description: Time in `unchecked`, while the table had a limit.
      - name: source_error_seconds
        description: The part of `error_seconds` whose cause was `source`.
      - name: pipeline_error_seconds
        description: The part of `error_seconds` whose cause was `pipeline`.
      - name: loads
        description: Builds, reported jobs, and loads that observations revealed.
      - name: min_data_age_seconds
        description: The lowest data age.
      - name: avg_data_age_seconds
        description: The data age, averaged over time.
      - name: max_data_age_seconds
        description: The highest data age.
      - name: min_freshness_seconds
        description: The lowest freshness.
      - name: avg_freshness_seconds
        description: The freshness, averaged over time.
      - name: max_freshness_seconds
        description: The highest freshness.
      - name: min_staleness_seconds
        description: The lowest staleness.
      - name: avg_staleness_seconds
        description: The staleness, averaged over time.
      - name: max_staleness_seconds
        description: The highest staleness.
      - name: min_ingestion_delay_seconds
        description: The lowest ingestion delay.
      - name: avg_ingestion_delay_seconds
        description: The ingestion delay, averaged over time.
      - name: max_ingestion_delay_seconds
        description: The highest ingestion delay.
      - name: partitions_passed_percent
        description: >-
          The share of the month's measured partitions that are neither `error` nor `missing`.
