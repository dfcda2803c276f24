models:
  - name: freshness_arrivals
    description: >-
      One row per table and weekday: how often and when data came in the 13 weeks before today.
    columns:
      - name: fqn
        description: The table, as `catalog.schema.table`.
      - name: weekday
        description: 1 for Monday to 7 for Sunday.
      - name: weekday_name
        description: >-
          `Mon` to `Sun`.
      - name: days
        description: How many such days the table's history has.
      - name: days_with_loads
        description: How many of them had a load.
      - name: loads_per_day
        description: The average number of loads.
      - name: usual_first_load_hour
        description: >-
          The median hour of the day's first load, with its fraction, in the reporting time zone.
      - name: usual_last_load_hour
        description: The same for the day's last load.
      - name: load_hours
        description: The hours in which a load came, separated by commas.
      - name: usual_gap_seconds
        description: The median, over those days, of the mean time since the load before.
