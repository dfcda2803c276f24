sources:
  - name: raw
    description: Simulated data, written by `dbt-freshness demo`.
    tables:
      - name: readings
        description: Hourly power readings. A sensor that was offline sends its readings late.
        config:
          meta:
            freshness_event_time: measured_at
            freshness_ingestion_time: ingested_at
            freshness_warn_after: 2h
            freshness_error_after: 6h

      - name: vendor_prices
        description: Daily energy prices. The vendor stopped sending them three days ago.
        config:
          meta:
            freshness_ingestion_time: ingested_at
            freshness_error_after: 26h
