# The Superset dashboard. bundle.py turns this into the files that Superset imports.

# A dataset is one of the public views. `computed` columns and `metrics` are SQL over it.
datasets:
  freshness_current:
    text: [fqn, status, cause, root_cause_fqn, owner, basis]
    computed:
      data_age_hours: data_age_seconds / 3600
      freshness_hours: freshness_seconds / 3600
      staleness_hours: staleness_seconds / 3600
    metrics:
      Tables in error: count(*) filter (where status in ('error', 'missing', 'empty'))
  freshness_exposures:
    text: [exposure_name, status, root_cause_fqn, owner]
    times: [fresh_at]
  freshness_incidents:
    text: [fqn, severity, cause, root_cause_fqn, owner]
    times: [started_at, ended_at]
    computed:
      hours: duration_seconds / 3600
    metrics:
      Incidents: count(*)
  freshness_daily:
    text: [fqn, owner, layer]
    dates: [day]
    metrics:
      KPI: floor(min(kpi_percent))
      Source: sum(source_error_seconds) / 3600
      Pipeline: sum(pipeline_error_seconds) / 3600
      Time to insight: percentile_cont(0.5) within group (order by avg_time_to_insight_seconds) / 3600
      Min data age: min(min_data_age_seconds) / 3600
      Average data age: avg(avg_data_age_seconds) / 3600
      Max data age: max(max_data_age_seconds) / 3600
      Min ingestion delay: min(min_ingestion_delay_seconds) / 3600
      Average ingestion delay: avg(avg_ingestion_delay_seconds) / 3600
      Max ingestion delay: max(max_ingestion_delay_seconds) / 3600
  freshness_monthly:
    text: [fqn, owner]
    dates: [month]
    metrics:
      KPI: avg(kpi_percent)

# What charts share. `where` and `during` are short for Superset's filters.
shared:
  - &number {viz_type: big_number_total, header_font_size: 0.4, y_axis_format: ",d"}
  - &list
    viz_type: table
    query_mode: raw
    row_limit: 1000
    show_cell_bars: false
    color_pn: false
    allow_render_html: false
    table_timestamp_format: "%Y-%m-%d %H:%M"
    column_config:
      hours: &hours {d3NumberFormat: ",.1f", d3SmallNumberFormat: ",.1f"}
      data_age_hours: *hours
      freshness_hours: *hours
      staleness_hours: *hours
  - &grid
    viz_type: pivot_table_v2
    metrics: [KPI]
    metricsLayout: COLUMNS
    aggregateFunction: Average
    rowOrder: key_a_to_z
    colOrder: key_a_to_z
    row_limit: 50000
    allow_render_html: false
    where: kpi_percent is not null
    conditional_formatting:
      - {column: KPI, operator: "<", targetValue: 100, colorScheme: "#EFA1AA"}
  - &scorecard
    <<: *grid
    dataset: freshness_monthly
    groupbyColumns: [month]
    date_format: "%b %Y"
    valueFormat: ".2f"
    during: {month: 'DATETRUNC(DATEADD(DATETIME("today"), -2, month), month) : tomorrow'}
  - &last_30_days 'DATEADD(DATETIME("today"), -29, day) : tomorrow'
  - &trend
    dataset: freshness_daily
    x_axis: day
    time_grain_sqla: P1D
    x_axis_time_format: "%d %b"
    y_axis_format: ",.1~f"
    rich_tooltip: true
    during: {day: 'DATEADD(DATETIME("today"), -89, day) : tomorrow'}

# The charts of a row share its width. Superset's unit of height is 8 pixels.
rows:
  - height: 20
    charts:
      Tables in error now:
        <<: *number
        dataset: freshness_current
        metric: Tables in error
      KPI this month (%):
        <<: *number
        dataset: freshness_monthly
        metric: KPI
        y_axis_format: ".2f"
        during: {month: 'DATETRUNC(DATETIME("today"), month) : tomorrow'}
      Incidents in 30 days:
        <<: *number
        dataset: freshness_incidents
        metric: Incidents
        during: {started_at: *last_30_days}

  - height: 42
    charts:
      Current issues:
        <<: *list
        dataset: freshness_current
        all_columns: [root_cause_fqn, cause, fqn, status, data_age_hours, owner]
        order_by_cols: ['["root_cause_fqn", true]', '["fqn", true]']
        where: status not in ('pass', 'no_limit')

  - height: 30
    charts:
      Exposures:
        <<: *list
        dataset: freshness_exposures
        all_columns: [exposure_name, status, fresh_at, root_cause_fqn, owner]
        order_by_cols: ['["fresh_at", true]']

  - height: 45
    charts:
      KPI scorecard by owner (%):
        <<: *scorecard
        groupbyRows: [owner]
      KPI scorecard by table (%):
        <<: *scorecard
        groupbyRows: [fqn]

  - height: 45
    charts:
      Hours in error, by cause:
        <<: *trend
        viz_type: echarts_timeseries_bar
        metrics: [Source, Pipeline]
        stack: Stack
        show_legend: true
      Time to insight (hours, median of models):
        <<: *trend
        viz_type: echarts_timeseries_line
        metrics: [Time to insight]
        show_legend: false
        markerEnabled: true
        where: layer not in ('seed', 'source')

  - height: 45
    charts:
      Issue history:
        <<: *list
        dataset: freshness_incidents
        all_columns: [started_at, ended_at, fqn, severity, hours, cause, root_cause_fqn]
        order_by_cols: ['["started_at", false]']

  - height: 48
    charts:
      Freshness ranking:
        <<: *list
        dataset: freshness_current
        all_columns: [fqn, status, data_age_hours, freshness_hours]
        order_by_cols: ['["data_age_hours", false]']
        show_cell_bars: true
        where: data_age_seconds is not null and basis <> 'static'
      Staleness ranking:
        <<: *list
        dataset: freshness_current
        all_columns: [fqn, status, staleness_hours]
        order_by_cols: ['["staleness_hours", false]']
        show_cell_bars: true
        where: staleness_seconds is not null and basis is distinct from 'static'

  - height: 48
    charts:
      Calendar (KPI of each day, %):
        <<: *grid
        dataset: freshness_daily
        groupbyRows: [fqn]
        groupbyColumns: [day]
        date_format: "%d %b"
        valueFormat: ",d"
        during: {day: 'DATEADD(DATETIME("today"), -13, day) : tomorrow'}

  - height: 48
    charts:
      Delay statistics (hours, 30 days):
        <<: *list
        dataset: freshness_daily
        query_mode: aggregate
        groupby: [fqn]
        metrics:
          - Min data age
          - Average data age
          - Max data age
          - Min ingestion delay
          - Average ingestion delay
          - Max ingestion delay
        timeseries_limit_metric: Average data age
        order_desc: true
        column_config:
          Min data age: *hours
          Average data age: *hours
          Max data age: *hours
          Min ingestion delay: *hours
          Average ingestion delay: *hours
          Max ingestion delay: *hours
        where: max_data_age_seconds is not null and layer is distinct from 'seed'
        during: {day: *last_30_days}

# Headings, where a column's name would not do.
labels:
  fqn: Table
  root_cause_fqn: Root cause
  exposure_name: Exposure
  fresh_at: Data as of
  data_age_hours: Data age (hours)
  freshness_hours: Since newest event (hours)
  staleness_hours: Since last load (hours)
