sources:
  - name: raw
    description: Simulated data, written by `dbt-freshness demo`.
    tables:
      - name: readings
        description: Hourly power readings. A sensor that was offline sends its readings late.
        config:
          tags: [usage]
          meta:
            owner: metering
            freshness_event_time: measured_at
            freshness_ingestion_time: ingested_at
            freshness_append_only: true
            freshness_warn_after: 2h
            freshness_error_after: 6h

      - name: vendor_prices
        description: Daily energy prices. The vendor stopped sending them three days ago.
        config:
          tags: [costs]
          meta:
            owner: finance
            freshness_ingestion_time: ingested_at
            freshness_append_only: true
            freshness_error_after: 26h

      - name: work_orders
        description: Repairs to sensors, sent on weekday mornings. Nothing is due at the weekend.
        config:
          tags: [repairs]
          meta:
            owner: facilities
            freshness_ingestion_time: ingested_at
            freshness_append_only: true
            freshness_schedule:
              days: [monday, tuesday, wednesday, thursday, friday]
              at: "08:00"
              max_age: 8h
              grace: 4h
