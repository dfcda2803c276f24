late_readings:
  target: local
  outputs:
    local: {type: duckdb, path: late_readings.duckdb, schema: analytics, threads: 2}
