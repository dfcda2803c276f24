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
    description: The moment at which the model's transaction began, or `dbt_freshness_now`.

  - name: test_lateness_within
    description: Fails if too many recent rows were ingested too long after their event.
    arguments:
      - name: model
        type: relation
        description: The tested table.
      - name: within
        type: any
        description: The lateness that is accepted. Default is `freshness_late_after`.
      - name: max_late_percent
        type: any
        description: The share of rows that may be later. Default is none of them.
      - name: percentile
        type: any
        description: In place of `max_late_percent`, the percentile that must be within the limit.
      - name: lookback
        type: any
        description: How far before the newest row the tested rows reach.

  - name: test_stage_lag_within
    description: Fails if too many recent rows spent too long in one stage.
    arguments:
      - name: model
        type: relation
        description: The tested table.
      - name: stage
        type: string
        description: One of producer_buffering, write_lag, read_lag and end_to_end.
      - name: within
        type: any
        description: The lag that is accepted, as a duration.
      - name: percentile
        type: any
        description: The percentile that must be within the limit. Default is every row.
      - name: lookback
        type: any
        description: How far before the newest row the tested rows reach.

  - name: test_lateness_is_stable
    description: >
      Fails if the share of late rows, or the median or 95th percentile of lateness, has shifted in
      the latest period.
    arguments:
      - name: model
        type: relation
        description: The tested table.
      - name: period
        type: any
        description: The length of the tested period and of those that it is compared with.
      - name: history
        type: any
        description: How far back the earlier periods reach.
      - name: direction
        type: string
        description: Which shifts fail, `both` or `up`.

  - name: test_freshness_is_usual
    description: >
      Fails if a table has been without new data for longer than it usually is at this time of the
      week. It needs no limit.
    arguments:
      - name: model
        type: relation
        description: The tested table.
      - name: history
        type: any
        description: How much of the table's history to compare with, at least 4 weeks.
      - name: timezone
        type: optional[string]
        description: >
          The zone whose clock the loads follow. Default is `freshness_timezone`, else the reporting
          time zone.
