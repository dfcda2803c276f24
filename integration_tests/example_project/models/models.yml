models:
  - name: by_ingestion
    data_tests:
      - dbt_freshness.no_missed_rows

  - name: by_event_lookback
    data_tests:
      - dbt_freshness.no_missed_rows:
          name: lookback_missed_nothing
          config: {severity: warn}

  - name: five_minute_averages
    data_tests:
      - dbt_freshness.no_missed_rows:
          arguments: {row_count: readings}

  - name: on_time_readings
    data_tests:
      - dbt_freshness.no_missed_rows:
          arguments:
            input: ref('stg_readings')
            input_where: received_at <= measured_at + interval '1' hour
            key: reading_id
