# docs/views.md is made from this file: run `make docs` after a change.
# A column that several views share is described once, with an anchor.
models:
  - name: freshness_current
    description: >-
      One row per table: how fresh it is now, and whose fault it is if that is not enough.
    columns:
      - &fqn
        name: fqn
        description: The table, as `catalog.schema.table`.
      - name: table_catalog
        description: The table's database.
      - name: table_schema
        description: The table's schema.
      - &table_name
        name: table_name
        description: The table's name.
      - &project
        name: project
        description: >-
          The dbt project that declares the table. Null for one that only a loader reports.
      - name: unique_id
        description: The dbt node.
      - name: resource_type
        description: >-
          `source`, `model`, `seed`, `snapshot`, or `external` for a table that only a loader
          reports.
      - name: materialized
        description: dbt's materialization.
      - name: system
        description: >-
          Who wrote the table's last job: `dbt`, `airflow` and so on.
      - &owner
        name: owner
        description: >-
          `meta.owner`, else the owner of the model's group.
      - &tags
        name: tags
        description: dbt tags, separated by commas.
      - &layer
        name: layer
        description: A model's top folder; otherwise its resource type. Null where `project` is.
      - name: status
        description: >-
          `pass`, `warn`, `error`, `empty`, `never_built`, `missing`, `unchecked` or `no_limit`.
      - name: fresh_at
        description: >-
          The moment up to which the table reflects its sources. Null if that is not known.
      - name: basis
        description: >-
          Where `fresh_at` comes from: `inherited`, `ingestion_time`, `loader`, `event_time`,
          `modified`, `seen_to_change`, `job_start`, `cloned` or `static`; or `unknown`.
      - &data_age_seconds
        name: data_age_seconds
        description: Now minus `fresh_at`.
      - &freshness_seconds
        name: freshness_seconds
        description: Now minus the newest event time.
      - &staleness_seconds
        name: staleness_seconds
        description: Now minus the last load.
      - &ingestion_delay_seconds
        name: ingestion_delay_seconds
        description: The newest ingestion time minus the newest event time.
      - &cause
        name: cause
        description: >-
          Of a breach: `source` if the data has not landed, `pipeline` if it has landed and was not
          processed.
      - &root_cause_fqn
        name: root_cause_fqn
        description: >-
          Of a breach, an `unchecked` or an unknown age: the table to look at first.
      - name: unknown_parents
        description: >-
          The tables upstream that cannot be dated, separated by commas. Inside a name, a comma is
          written `%2C` and a percent sign `%25`.
      - name: has_future_rows
        description: Whether a time lies ahead of the clock. Such times are ignored.
      - name: problem
        description: >-
          Why the table is `unchecked` or of unknown age, or what else may be wrong, with the
          remedy.
      - name: newest_event_at
        description: The newest event time.
      - name: last_loaded_at
        description: The last build, reported job or ingestion time.
      - name: last_observed_at
        description: When this environment last observed the table.
      - name: warn_at
        description: When the first warning limit runs out, if no data comes.
      - name: error_at
        description: When the first error limit runs out, if no data comes.
      - name: next_due_at
        description: The first due time of the schedule that the data does not satisfy.
      - name: warn_after_seconds
        description: The warning limit on data age.
      - name: error_after_seconds
        description: The error limit on data age.
      - name: freshness_warn_after_seconds
        description: The warning limit on freshness.
      - name: freshness_error_after_seconds
        description: The error limit on freshness.
      - name: staleness_warn_after_seconds
        description: The warning limit on staleness.
      - name: staleness_error_after_seconds
        description: The error limit on staleness.
      - name: ingestion_delay_warn_after_seconds
        description: The warning limit on ingestion delay.
      - name: ingestion_delay_error_after_seconds
        description: The error limit on ingestion delay.
      - name: checked_at
        description: >-
          The views' clock: now, or `dbt_freshness_now`.
      - name: lookback_seconds
        description: The lookback of a model that uses `insert_overwrite_window`.
      - name: lookback_basis
        description: >-
          The time that lookback counts: `ingestion_time` or `event_time`.
      - name: reporting_timezone
        description: The zone of the other views' days and months.
      - name: failed_node
        description: >-
          The dbt node whose [failure](alerts.md#failures) keeps the table from being built: the
          table's own, a parent or a test. Null once the table is built or that node succeeds.
      - name: failed_at
        description: When `failed_node` first kept it from being built.
      - name: failed_invocation_id
        description: The latest dbt invocation in which it did.
      - name: last_invocation_id
        description: The dbt invocation that last built the table, or that last observed a source.
      - name: is_empty
        description: Whether it held no rows when it was last built or observed.
      - name: schedule_days
        description: >-
          The schedule's days, between commas: `w1` (Monday) to `w7`, and days of the month from
          `d1`, with `d-1` for the last.
      - name: schedule_times
        description: Its due times, in seconds after midnight, separated by commas.
      - name: schedule_except
        description: The days that it leaves out, between commas, as `2026-03-09` or `12-25`.
      - name: schedule_timezone
        description: The zone of its days and times.
      - name: schedule_max_age_seconds
        description: How old the data may be at a due time.
      - name: schedule_grace_seconds
        description: How long a missed due time is only a warning.
      - name: time_column
        description: >-
          The column or expression that dates it: the one that its settings name, or else a
          loader's that was found in the source.
      - name: is_excused
        description: >-
          Whether the table is not in order, and a note on it or on its root cause excuses that now.
      - &note_ids
        name: note_ids
        description: The notes on the table or its root cause at that time, separated by commas.
      - &notes
        name: notes
        description: The reasons of those notes, separated by semicolons.
      - name: failed_check
        description: >-
          What puts it in `warn` or `error`. The first of its limits to run out: `data_age`,
          `freshness`, `staleness`, `ingestion_delay` or `schedule`. Or the same for one of its groups,
          as `group:data_age`. Or the `failed_checks` of its newest closed partition, as
          `partition:row_count`.

  - name: freshness_causes
    description: >-
      One row for each table that needs attention and each table that holds it up now. A mart that
      reads two stalled sources has two rows. So has a model that is no longer built, once its
      source is late too.
    columns:
      - name: root_cause_fqn
        description: The table that holds it up, which can be the table itself.
      - name: root_status
        description: That table's own status, which is `no_limit` if it promises nothing.
      - *cause
      - name: started_at
        description: >-
          When the data that the root cause holds now became too old for the table's limits. Null
          if the trouble is not one of age.
      - *fqn
      - name: status
        description: The status of the table that is held up.
      - name: is_first
        description: Whether this is the root cause that `freshness_current` names.

  - name: freshness_groups
    description: >-
      One row per table and value of its `freshness_group_by`, judged by the table's limits.
    columns:
      - *fqn
      - name: group_value
        description: The group, as text. `(null)` stands for null.
      - name: status
        description: >-
          `pass`, `warn`, `error`, `unchecked` or `no_limit`.
      - name: fresh_at
        description: >-
          The group's newest ingestion time, else event time, and no later than its table's
          `fresh_at`.
      - *data_age_seconds
      - *freshness_seconds
      - *staleness_seconds
      - *ingestion_delay_seconds
      - name: next_due_at
        description: The first due time of the schedule that the group does not satisfy.
      - name: problem
        description: Why the group is `unchecked`, with the remedy.
      - name: failed_check
        description: The first of the limits to run out, for a group in `warn` or `error`.

  - name: freshness_exposures
    description: >-
      One row per dbt exposure: a dashboard's "data as of".
    columns:
      - name: exposure_name
        description: The exposure's name.
      - name: project
        description: The dbt project that declares it.
      - name: label
        description: Its label.
      - name: exposure_type
        description: Its type, such as `dashboard`.
      - name: owner
        description: Its owner's name or email address.
      - name: url
        description: Its address.
      - name: fresh_at
        description: >-
          The oldest `fresh_at` among the tables that it reads. Null if the age of one is unknown.
      - *data_age_seconds
      - name: status
        description: >-
          The worst status among those tables. For one with no limit, the nearest limits upstream
          count too. It does not pass while it reads a table of unknown age.
      - *cause
      - *root_cause_fqn
      - name: rests_on
        description: The tables that decide its status, listed as `unknown_parents` are.
      - name: problem
        description: That of the table with the worst status.

  - name: freshness_jobs
    description: One row per ledger row that concerns this environment.
    columns:
      - name: id
        description: The ledger row.
      - *fqn
      - *table_name
      - name: system
        description: Who wrote the row.
      - name: kind
        description: >-
          `build`, `report`, `observation`, `arrival` for a load that an observation revealed,
          `trial`, `clone`, `weighed` or `doubted`.
      - &job_started_at
        name: job_started_at
        description: When the job started.
      - &job_ended_at
        name: job_ended_at
        description: When the job ended.
      - name: job_duration_seconds
        description: How long it took.
      - name: fresh_at
        description: The table's `fresh_at` after the job. For a report, what the loader said.
      - name: basis
        description: Where that came from.
      - name: time_to_insight_seconds
        description: The end of a build or reported job minus its `fresh_at`.
      - name: highwater_start
        description: >-
          The start of the range of ingestion time, else event time, that the job covered.
      - name: highwater_end
        description: The end of that range.
      - name: recorded_at
        description: When the row was written, by the warehouse's clock.
      - name: invocation_id
        description: The dbt invocation.
      - name: problem
        description: Why the table could not be read.
      - name: present_fqn
        description: >-
          The name that the table has now. It differs from `fqn` after a
          [move](changing-models.md).

  - name: freshness_daily
    description: One row per table and day, from its first ledger row until now.
    columns:
      - *fqn
      - name: day
        description: The day, in the reporting time zone.
      - *project
      - *owner
      - *tags
      - *layer
      - &kpi_percent
        name: kpi_percent
        description: >-
          The share of the judged time that was `pass` or `warn`. Excused time is left out. Null for
          a table with no limit.
      - &coverage_percent
        name: coverage_percent
        description: The share of the time under a limit that was judged, and not `unchecked`.
      - &end_status
        name: end_status
        description: The status at the end of the period, or now if it has not ended.
      - &pass_seconds
        name: pass_seconds
        description: Time in `pass`, while the table had a limit.
      - &warn_seconds
        name: warn_seconds
        description: Time in `warn`, while the table had a limit.
      - &error_seconds
        name: error_seconds
        description: Time in `error`, while the table had a limit.
      - &empty_seconds
        name: empty_seconds
        description: Time in `empty`, while the table had a limit.
      - &unchecked_seconds
        name: unchecked_seconds
        description: Time in `unchecked`, while the table had a limit.
      - &source_error_seconds
        name: source_error_seconds
        description: The part of `error_seconds` whose cause was `source`.
      - &pipeline_error_seconds
        name: pipeline_error_seconds
        description: The part of `error_seconds` whose cause was `pipeline`.
      - &loads
        name: loads
        description: Builds, reported jobs, and loads that observations revealed.
      - &min_data_age_seconds
        name: min_data_age_seconds
        description: The lowest data age.
      - &avg_data_age_seconds
        name: avg_data_age_seconds
        description: The data age, averaged over time.
      - &max_data_age_seconds
        name: max_data_age_seconds
        description: The highest data age.
      - &min_freshness_seconds
        name: min_freshness_seconds
        description: The lowest freshness.
      - &avg_freshness_seconds
        name: avg_freshness_seconds
        description: The freshness, averaged over time.
      - &max_freshness_seconds
        name: max_freshness_seconds
        description: The highest freshness.
      - &min_staleness_seconds
        name: min_staleness_seconds
        description: The lowest staleness.
      - &avg_staleness_seconds
        name: avg_staleness_seconds
        description: The staleness, averaged over time.
      - &max_staleness_seconds
        name: max_staleness_seconds
        description: The highest staleness.
      - &min_ingestion_delay_seconds
        name: min_ingestion_delay_seconds
        description: The lowest ingestion delay.
      - &avg_ingestion_delay_seconds
        name: avg_ingestion_delay_seconds
        description: The ingestion delay, averaged over time.
      - &max_ingestion_delay_seconds
        name: max_ingestion_delay_seconds
        description: The highest ingestion delay.
      - name: avg_time_to_insight_seconds
        description: The average time to insight of the day's builds and reported jobs.
      - &excused_seconds
        name: excused_seconds
        description: The part of the time in `warn`, `error` or `empty` that a note excuses.
      - &excused_warn_seconds
        name: excused_warn_seconds
        description: The part of `excused_seconds` that was `warn`.
      - &raw_kpi_percent
        name: raw_kpi_percent
        description: What `kpi_percent` would be with nothing excused.

  - name: freshness_monthly
    description: >-
      One row per table and month: its service level.
    columns:
      - *fqn
      - name: month
        description: The month's first day.
      - *project
      - *owner
      - *tags
      - *layer
      - name: days_met_percent
        description: >-
          Of the days that ended with a verdict and not excused, the share that ended in `pass` or
          `warn`.
      - *kpi_percent
      - *coverage_percent
      - *end_status
      - *pass_seconds
      - *warn_seconds
      - *error_seconds
      - *empty_seconds
      - *unchecked_seconds
      - *source_error_seconds
      - *pipeline_error_seconds
      - *loads
      - *min_data_age_seconds
      - *avg_data_age_seconds
      - *max_data_age_seconds
      - *min_freshness_seconds
      - *avg_freshness_seconds
      - *max_freshness_seconds
      - *min_staleness_seconds
      - *avg_staleness_seconds
      - *max_staleness_seconds
      - *min_ingestion_delay_seconds
      - *avg_ingestion_delay_seconds
      - *max_ingestion_delay_seconds
      - name: partitions_passed_percent
        description: >-
          The share of the month's measured partitions that are `pass`, `warn` or `no_limit`.
      - *excused_seconds
      - *excused_warn_seconds
      - *raw_kpi_percent

  - name: freshness_incidents
    description: >-
      One row per unbroken stretch in which a table with a limit was `warn`, `error` or `empty`.
    columns:
      - *fqn
      - name: started_at
        description: When the first limit ran out.
      - name: ended_at
        description: When the breach ended. Null while it lasts.
      - name: duration_seconds
        description: Its length so far.
      - name: severity
        description: >-
          Its worst status: `error`, else `empty`, else `warn`.
      - name: cause
        description: >-
          `source` or `pipeline`, when it was first at its worst.
      - name: root_cause_fqn
        description: The table to look at first, at that moment.
      - name: error_started_at
        description: When it first became an `error`.
      - name: error_seconds
        description: Its time in `error`.
      - name: source_seconds
        description: Its time with the cause `source`.
      - name: pipeline_seconds
        description: Its time with the cause `pipeline`.
      - *project
      - *owner
      - *tags
      - *layer
      - name: failed_node
        description: >-
          The first dbt node whose [failure](alerts.md#failures) kept the table, or else its root
          cause, from being built during the incident.
      - name: failed_invocation_id
        description: The latest dbt invocation in which it did.
      - name: status_changed_at
        description: When the table took the last status that it had in this incident.
      - *excused_seconds
      - name: is_excused
        description: While it lasts, whether it is excused now. Afterwards, whether all of it is.
      - *note_ids
      - *notes
      - name: failed_check
        description: >-
          The check that had failed when it was first at its worst, as `freshness_current` names it.
      - name: ended_by_deletion
        description: >-
          It ended because the table [left the project](changing-models.md#deleting), and did not
          recover.

  - name: freshness_notes
    description: One row per note and table that it is on. Withdrawn notes stay.
    columns:
      - name: note_id
        description: The note's number, by which it is withdrawn.
      - *fqn
      - name: starts_at
        description: The start of the period that it is about.
      - name: ends_at
        description: The end of that period.
      - name: reason
        description: What happened, or is planned.
      - name: excuses
        description: Whether it excuses breaches, or only explains them.
      - name: state
        description: >-
          `planned`, `active`, `ended` or `withdrawn`.
      - name: selection
        description: The names, patterns and tags, as they were given.
      - name: author
        description: Who wrote it.
      - name: written_at
        description: When it was written.
      - name: withdrawn_at
        description: When it was withdrawn.
      - name: withdrawn_by
        description: Who withdrew it.
      - name: withdrawal_reason
        description: Why, if they said.
      - *project
      - *owner
      - *tags
      - *layer

  - name: freshness_selectors
    description: One row for each word by which a note or a mute can select a table.
    columns:
      - *fqn
      - name: selector
        description: >-
          A name such as `orders` or `raw.orders`, the fqn, the unique id, `source:raw` or `tag:x`.

  - name: freshness_arrivals
    description: >-
      One row per table and weekday: how often and when data came in the 13 weeks before today.
    columns:
      - *fqn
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
      - name: days_by_hour
        description: >-
          For each hour from 0 to 23, on how many of those days a load came in it, separated by
          commas.

  - name: freshness_hops
    description: >-
      One row for each table and stored parent, for the table's latest build and for any earlier
      build that a later table still rests on. Filter on `is_latest` for one row per edge of the
      DAG. A view counts as a job of no length that runs now.
    columns:
      - *fqn
      - name: parent_fqn
        description: A stored table that it read, directly or through views.
      - name: is_latest
        description: Whether this is the table's latest build.
      - name: is_oldest_parent
        description: Whether the build took its `fresh_at` from this parent. True for at most one.
      - name: parent_fresh_at
        description: The parent's `fresh_at` when the job started. Null if its age was unknown.
      - name: parent_ready_at
        description: >-
          When the data that the job read was ready: the end of the parent's job, or an observed
          source's `fresh_at`.
      - *job_started_at
      - *job_ended_at
      - name: wait_seconds
        description: >-
          The time from `parent_ready_at` to the job's start, less `silent_seconds`.
      - name: job_seconds
        description: The time from the job's start to its end.
      - name: job_id
        description: The build's ledger id. Null for a view.
      - name: parent_job_id
        description: >-
          The ledger id of the parent's job that was read, which is the `job_id` of the hop before.
          Null for an observed source.
      - name: silent_seconds
        description: >-
          If an earlier build had read the same data, the time from its end to this job's start:
          the parent had nothing newer. For a view, all the time since `parent_ready_at`.
      - name: idle_seconds
        description: For the latest build, the time since it ended.

  - name: freshness_partitions
    description: >-
      One row for each day or month of a table that sets `freshness_partitions`, as it was last
      measured. A measure is null where the table lacks a time that it needs.
    columns:
      - *fqn
      - *table_name
      - name: grain
        description: >-
          The partition's length: `day` or `month`.
      - name: partition_date
        description: The partition's first day, in the table's `freshness_timezone`.
      - name: partition_start
        description: The instant at which the partition starts.
      - name: status
        description: >-
          The verdict when it was measured: `pass`, `warn`, `error`, `no_limit`, `unchecked` where a
          limited measure has no value, or `missing` for a partition that should hold rows and has none.
      - name: failed_checks
        description: The measures that broke a limit, separated by commas.
      - name: row_count
        description: The number of rows.
      - name: missed_rows
        description: >-
          The input rows that a windowed model lacks, as its `no_missed_rows` test counts them.
      - *ingestion_delay_seconds
      - name: reload_lag_seconds
        description: The greatest lateness, which is a row's ingestion time minus its event time.
      - name: late_percent
        description: >-
          Of the rows with both times, the share whose lateness is above `freshness_late_after`.
      - name: lateness_p50_seconds
        description: The median lateness.
      - name: lateness_p95_seconds
        description: The 95th percentile of lateness.
      - name: lateness_p99_seconds
        description: The 99th percentile of lateness.
      - name: producer_buffering_seconds
        description: The mean of delivery time minus event time.
      - name: write_lag_seconds
        description: The mean of ingestion time minus delivery time.
      - name: read_lag_seconds
        description: The mean of processing time minus ingestion time.
      - name: end_to_end_seconds
        description: The mean of ingestion time minus event time.
      - name: mean_gap_seconds
        description: >-
          The mean time between consecutive records, by event time, else by the partition column.
      - name: null_percent
        description: The highest share of nulls among the `not_null` columns.
      - name: null_column
        description: The column with that share, if it has any null.
      - name: null_percents
        description: Each `not_null` column's share of nulls, as the text of a JSON object.
      - name: measured_at
        description: When the partition was last read.
      - name: input_fqn
        description: >-
          For a windowed model, the stored parent with the latest row in this partition, among
          those that set `freshness_partitions`.
      - name: input_reload_lag_seconds
        description: That row's lateness, whether or not the model has loaded it.
      - name: is_closed
        description: >-
          Whether it was over when it was measured. The newest such partition counts in its table's
          status.
      - name: usual_row_count
        description: >-
          With `row_count: usual`, the rows to expect from the same weekday and the table's growth.
      - name: least_row_count
        description: The fewest rows that `usual` accepts.

  - name: freshness_restatements
    description: >-
      One row for each time that `insert_overwrite_window` changed a partition of the past. It tells
      readers why a number that they had already seen has moved.
    columns:
      - *fqn
      - *table_name
      - name: partition_start
        description: The partition's first instant. Null for the rows that have no time.
      - name: grain
        description: >-
          The partition's length: `hour`, `day` or `month`.
      - name: restated_at
        description: When it was rewritten.
      - name: rows_before
        description: The rows that the partition held.
      - name: rows_after
        description: The rows that it held afterwards.
      - name: row_change
        description: Rows gained, or lost if negative. Zero where only values changed.
      - name: reason
        description: >-
          `window`; `history` if comparing the older partitions found it; or in such a run
          `catch_up`, `backfill`, or `parent` for following a parent's.
      - name: invocation_id
        description: The dbt run that did it, as in `freshness_jobs`.
      - name: partition_date
        description: The partition's first day, in the table's `freshness_timezone`.

  - name: freshness_open_days
    description: >-
      Internal: the days whose totals are not stored yet. Read `freshness_daily` instead.
