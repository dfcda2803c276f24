macros:
  - name: utc_copy
    description: >
      A select-list item with a time column's value as an instant, a timestamp with time zone, to
      put beside the original.
    arguments:
      - name: column
        type: string
        description: A column or an expression, of any time type or ISO text.
      - name: timezone
        type: optional[string]
        description: The zone of values that name none. Default is `freshness_timezone`.
      - name: alias
        type: optional[string]
        description: The copy's name. Default is the column's, followed by `_utc`.

  - name: processing_time
    description: When the model's transaction, or else its statement, began, or `dbt_freshness_now`.

  # dbt 1.12 warns if a generic test's arguments are listed here. They are in docs/tests.md.
  - name: test_lateness_within
    description: Fails if too many recent rows were ingested too long after their event.

  - name: test_stage_lag_within
    description: Fails if too many recent rows spent too long in one stage.

  - name: test_lateness_is_stable
    description: >
      Fails if the share of late rows, or the median or 95th percentile of lateness, has shifted in
      the latest period.

  - name: test_freshness_is_usual
    description: >
      Fails if a table has been without new data for longer than it usually is at this time of the
      week. It needs no limit.
