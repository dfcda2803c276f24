macros:
  - name: insert_overwrite_window
    description: >
      The incremental strategy. It replaces the window that `in_window()` opened with what the
      model's query returned, in the model's transaction, and writes only what differs. Call it
      from your project's macro `get_incremental_insert_overwrite_window_sql`.
    arguments:
      - name: arg_dict
        type: dict[string, any]
        description: What dbt passes to an incremental strategy.

  - name: in_window
    description: >
      A condition for the rows of the window that this run replaces, as `freshness_window` defines
      it. True on a full build and in a unit test.
    arguments:
      - name: column
        type: optional[string]
        description: The input's time column, where it differs from the window's column.
      - name: touched_by
        type: any
        description: >
          A `ref()` or `source()`, or a list of them. The window is then the event-time partitions
          that their newly ingested rows belong to.

  - name: is_catch_up
    description: >
      Whether this run is a catch-up, a backfill or a full build.
      For use in `{% raw %}{% if %}{% endraw %}`.

  - name: is_late
    description: >
      A condition for the rows that were ingested more than `freshness_late_after` after their
      event. A row that lacks either time is not late.
    arguments: &time_columns
      - name: event_time
        type: optional[string]
        description: The event time, where it differs from `freshness_event_time`.
      - name: ingestion_time
        type: optional[string]
        description: The ingestion time, where it differs from `freshness_ingestion_time`.

  - name: is_on_time
    description: A condition for exactly the rows that `is_late()` leaves out.
    arguments: *time_columns

  - name: as_of
    description: A condition for the rows that had been ingested by a moment.
    arguments:
      - name: timestamp
        type: any
        description: >
          A date or an ISO time, read in `freshness_timezone` if it has no offset; a SQL
          expression; or none, for every row.
      - name: ingestion_time
        type: optional[string]
        description: The ingestion time, where it differs from `freshness_ingestion_time`.

  # dbt 1.12 warns if a generic test's arguments are listed here. They are in docs/tests.md.
  - name: test_no_missed_rows
    description: >
      Fails with the number of input rows that a windowed model lacks. Rows that came after its
      last build, and that the next one will load, do not count.
