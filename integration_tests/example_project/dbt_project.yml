name: late_readings
profile: late_readings

flags:
  send_anonymous_usage_stats: false

models:
  +post-hook: "{{ dbt_freshness.record() }}"
  late_readings:
    +meta:
      freshness_event_time: measured_at
      freshness_ingestion_time: received_at

seeds:
  +post-hook: "{{ dbt_freshness.record() }}"
  late_readings:
    simulated_readings:
      +column_types: {measured_at: timestamp, received_at: timestamp, quality: "decimal(4, 3)"}
