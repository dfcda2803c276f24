"""Models that a filter on the inputs gets wrong, and histories in which rows move or vanish."""

from late_data.rebuilds import Case

LOADED = "id int, ingested_at timestamptz"
HAPPENED = "id int, event_at timestamptz"
AMOUNTS = "id int, amount int, ingested_at timestamptz"
BOTH_TIMES = "id int, event_at timestamptz, ingested_at timestamptz"
ORDERS = {"o": "id int, c int, ingested_at timestamptz", "c": "c int, ingested_at timestamptz"}
COPY = "select * from $e where $window()"
DAY = "cast(event_at at time zone 'UTC' as date)"
DAILY = f"select {DAY} as day, count(*) as n from $e where $window(event_at) group by 1"
BY_DAY, BY_EVENT = {"column": "day"}, {"column": "event_at"}
TWO_ROWS = "insert into $e values (1,'03-01 12:00'),(2,'03-10 12:00')"
TOUCHED = {"freshness_event_time": "day", "freshness_ingestion_time": "ingested_at"}
TOUCHED_DAILY = f"""select {DAY} as day, count(*) as n, max(ingested_at) as ingested_at from $e
    where {{{{ dbt_freshness.in_window('event_at', touched_by=@e) }}}} group by 1"""
REGIONS = {"e": "c int, event_at timestamptz", "d": "c int, region text, ingested_at timestamptz"}

# Every run succeeds, and leaves what a rebuild gives.
EXACT = {
    "greatest_of_a_join": Case(
        ORDERS,
        """select o.id, greatest(o.ingested_at, c.ingested_at) as ingested_at
        from $o o join $c c using (c) where $window(o.ingested_at)""",
        [
            """insert into $o values (1,1,'03-01 12:00'),(2,2,'03-09 12:00');
            insert into $c values (1,'03-10 12:00'),(2,'03-01 12:00')""",
            "",
        ],
        key="id",
    ),
    "both_sides_filtered": Case(
        {"o": LOADED, "p": LOADED},
        """with o as (select * from $o where $window()), p as (select * from $p where $window())
        select id, p.ingested_at from p join o using (id)""",
        [
            """insert into $o values (1,'03-09 12:00'),(2,'03-05 12:00'),(3,'03-10 12:00');
            insert into $p values (1,'03-09 12:00'),(2,'03-09 15:00'),(3,'03-10 12:00')""",
            "",
        ],
        key="id",
    ),
    "sum_for_each_order": Case(
        {"e": AMOUNTS},
        """select id, sum(amount) as total, max(ingested_at) as ingested_at
        from $e where $window() group by 1""",
        ["insert into $e values (1,100,'03-05 12:00'),(1,5,'03-10 12:00')", ""],
        key="id",
    ),
    "running_total": Case(
        {"e": AMOUNTS},
        """select id, ingested_at, sum(amount) over (order by ingested_at) as balance
        from $e where $window()""",
        ["insert into $e values (1,100,'03-01 12:00'),(2,5,'03-10 12:00')", ""],
    ),
    "first_copy_wins": Case(
        {"e": LOADED},
        """select id, ingested_at from (
            select *, row_number() over (partition by id order by ingested_at) as n
            from $e where $window()
        ) x where n = 1""",
        ["insert into $e values (1,'03-01 12:00'),(1,'03-09 12:00'),(2,'03-10 12:00')", ""],
    ),
    "local_days_in_a_cte": Case(
        {"e": HAPPENED},
        """with l as (
            select event_at at time zone 'Europe/Berlin' as local_at from $e where $window(event_at)
        )
        select cast(local_at as date) as day, count(*) as n from l group by 1""",
        ["insert into $e values (1,'03-07 23:30'),(2,'03-08 12:00'),(3,'03-10 12:00')", ""],
        window=BY_DAY,
    ),
    "month_labelled_by_its_end": Case(
        {"e": "id int, event_at timestamp"},
        """select
            cast(date_trunc('month', event_at) + interval '1 month' - interval '1 day' as date)
                as day,
            count(*) as n
        from $e where $window(event_at) group by 1""",
        ["insert into $e values (1,'03-01 12:00'),(2,'03-15 12:00'),(3,'03-30 12:00')", ""],
        window=BY_DAY,
    ),
    "late_dimension": Case(
        ORDERS,
        "select o.id, o.ingested_at from $o o join $c c using (c) where $window(o.ingested_at)",
        [
            """insert into $o values (1,1,'03-05 12:00'),(2,2,'03-10 12:00');
            insert into $c values (2,'03-10 12:00')""",
            "insert into $c values (1,'03-11 12:00')",
        ],
        key="id",
    ),
    "commit_behind_the_lookback": Case(
        {"e": LOADED},
        COPY,
        ["insert into $e values (1,'03-10 12:00')", "insert into $e values (2,'03-07 12:00')"],
    ),
    "old_version_comes_late": Case(
        {"e": "id int, version int, ingested_at timestamptz"},
        """select id, version, ingested_at from (
            select *, row_number() over (partition by id order by version desc) as n
            from $e where $window()
        ) x where n = 1""",
        [
            "insert into $e values (1,2,'03-01 12:00'),(2,1,'03-10 12:00')",
            "insert into $e values (1,1,'03-11 12:00')",
        ],
        key="id",
    ),
    "null_in_the_key": Case(
        {"e": "id int, variant text, ingested_at timestamptz"},
        COPY,
        [
            "insert into $e values (1,null,'03-01 12:00'),(2,'a','03-10 12:00')",
            "update $e set ingested_at = '03-11 12:00' where id = 1",
        ],
        key=["id", "variant"],
    ),
    "run_during_a_reload": Case(
        {"e": LOADED},
        COPY,
        [
            "insert into $e values (1,'03-08 01:00'),(2,'03-08 20:00'),(3,'03-10 12:00')",
            "delete from $e where id = 2; insert into $e values (4,'03-11 12:00')",
            "insert into $e values (2,'03-08 20:00')",
        ],
        key="id",
    ),
    "event_time_corrected": Case(
        {"e": HAPPENED},
        COPY,
        [
            "insert into $e values (0,'03-01 12:00'),(1,'03-08 12:00'),(2,'03-10 12:00')",
            "update $e set event_at = '03-09 12:00' where id = 1",
        ],
        window=BY_EVENT,
    ),
    "newest_row_deleted": Case({"e": LOADED}, COPY, [TWO_ROWS, "delete from $e where id = 2"]),
    "late_row_in_an_old_total": Case(
        {"e": HAPPENED},
        DAILY,
        [
            "insert into $e values (1,'02-01 12:00'),(2,'03-10 12:00')",
            "insert into $e values (3,'02-01 13:00')",
        ],
        window=BY_DAY,
    ),
    "group_changes_its_key": Case(
        REGIONS,
        f"""-- the European Union and elsewhere
        select {DAY} as day, region, count(*) as n
        from $e e join $d d using (c) where $window(event_at) group by 1, 2""",
        [
            """insert into $e values (1,'03-02 12:00'),(1,'03-10 12:00');
            insert into $d values (1,'EU','03-01 12:00')""",
            "update $d set region = 'US', ingested_at = '03-10 12:00'",
        ],
        key=["day", "region"],
        window=BY_DAY,
    ),
    "no_filter_at_all": Case(
        {"e": LOADED}, "select * from $e", [TWO_ROWS, "insert into $e values (3,'03-11 12:00')"]
    ),
    "filter_under_is_incremental": Case(
        {"e": LOADED},
        """select * from $e
        {% if is_incremental() %} where ingested_at > timestamptz '2026-03-09 00:00+00' {% endif %}
        """,
        [TWO_ROWS, "insert into $e values (3,'03-02 12:00')"],
        window={"on_missing_rows": "delete"},
    ),
    "source_reloaded_each_night": Case(
        {"e": BOTH_TIMES},
        DAILY,
        [
            """insert into $e
            values (1,'03-01 12:00','03-10 23:00'),(2,'03-10 12:00','03-10 23:00')""",
            """update $e set ingested_at = '03-11 23:00';
            insert into $e values (3,'03-10 13:00','03-11 23:00')""",
        ],
        window=BY_DAY,
    ),
    "commit_behind_a_daily_total": Case(
        {"e": BOTH_TIMES},
        DAILY.replace("as n", "as n, max(ingested_at) as ingested_at"),
        [
            """insert into $e
            values (1,'03-01 12:00','03-02 12:00'),(2,'03-10 12:00','03-10 12:00')""",
            "insert into $e values (3,'03-01 13:00','03-01 13:00')",
        ],
        window=BY_DAY,
        meta=TOUCHED,
    ),
    "first_loaded_row_of_a_total_is_updated": Case(
        {"e": BOTH_TIMES},
        DAILY.replace("count(*)", "sum(id)"),
        [
            """insert into $e values (10,'03-01 12:00','03-01 12:00'),
            (2,'03-05 12:00','03-05 12:00'),(3,'03-10 12:00','03-10 12:00')""",
            "update $e set id = 20, ingested_at = '03-11 12:00' where id = 10",
        ],
        key="day",
        window=BY_DAY,
    ),
    "oldest_row_of_a_dimension_is_updated": Case(
        REGIONS,
        f"""select {DAY} as day, region, avg(c * 1e0) as mean
        from $e e join $d d using (c) where $window(event_at) group by 1, 2""",
        [
            """insert into $e values (2,'03-02 12:00'),(2,'03-10 12:00');
            insert into $d values (1,'EU','03-01 12:00'),(2,'EU','03-09 12:00')""",
            """update $d set ingested_at = '03-11 12:00' where c = 1;
            insert into $e values (1,'03-02 13:00')""",
        ],
        window=BY_DAY,
    ),
    "first_row_after_the_final_ones_is_deleted": Case(
        {"e": "id int, stamp timestamptz"},
        "select id, stamp as ingested_at from $e",
        [
            "insert into $e values (1,'02-01 12:00'),(2,'03-09 12:00'),(3,'03-10 12:00')",
            "delete from $e where id = 2",
        ],
        window={"final_after": "5d"},
    ),
    "key_moves_into_a_final_partition": Case(
        {"e": HAPPENED},
        COPY,
        [
            "insert into $e values (1,'02-01 12:00'),(2,'03-09 12:00'),(3,'03-10 12:00')",
            "update $e set event_at = '03-01 12:00' where id = 2",
        ],
        key="id",
        window={**BY_EVENT, "final_after": "5d"},
    ),
    "key_names_several_rows": Case(
        {"e": AMOUNTS},
        COPY,
        [
            "insert into $e values (1,10,'02-01 12:00'),(2,20,'03-10 12:00')",
            "insert into $e values (1,11,'03-11 12:00')",
        ],
        key="id",
        window={"final_after": "5d"},
    ),
    "commit_behind_a_touched_total": Case(
        {"e": BOTH_TIMES},
        TOUCHED_DAILY,
        [
            """insert into $e
            values (1,'03-01 12:00','03-02 12:00'),(2,'03-10 12:00','03-10 12:00')""",
            "insert into $e values (3,'03-01 13:00','03-01 13:00')",
        ],
        meta=TOUCHED,
    ),
}

# The last run fails and changes nothing. With `on_missing_rows: delete` it is exact.
REFUSED = {
    "updated_without_a_key": Case(
        {"e": LOADED}, COPY, [TWO_ROWS, "update $e set ingested_at = '03-11 12:00' where id = 1"]
    ),
    "soft_delete": Case(
        {"e": "id int, deleted boolean, ingested_at timestamptz"},
        COPY + " and not deleted",
        [
            "insert into $e values (1,false,'03-01 12:00'),(2,false,'03-10 12:00')",
            "update $e set deleted = true, ingested_at = '03-11 12:00' where id = 1",
        ],
        key="id",
    ),
    "retention_cuts_a_total": Case(
        {"e": HAPPENED},
        DAILY,
        [
            "insert into $e values (1,'03-08 01:00'),(2,'03-08 20:00'),(3,'03-09 12:00')",
            "delete from $e where id = 1",
        ],
        window=BY_DAY,
    ),
    "retention_raises_an_average": Case(
        {"e": HAPPENED},
        DAILY.replace("count(*)", "avg(id * 1e0)"),
        [
            "insert into $e values (1,'03-08 01:00'),(2,'03-08 20:00'),(3,'03-09 12:00')",
            "delete from $e where id = 1",
        ],
        window=BY_DAY,
    ),
    "retention_on_one_side": Case(
        {"a": LOADED, "b": LOADED},
        "select * from $a where $window() union all select * from $b where $window()",
        [
            """insert into $a values (1,'03-08 01:00'),(4,'03-10 12:00');
            insert into $b values (2,'03-08 20:00'),(3,'03-10 12:00')""",
            "delete from $b where id = 2",
        ],
    ),
    "retention_by_ingestion_cuts_a_day": Case(
        {"e": BOTH_TIMES},
        DAILY,
        [
            """insert into $e
            values (1,'03-08 01:00','03-08 01:00'),(2,'03-08 20:00','03-08 20:00'),
            (3,'03-09 12:00','03-09 12:00'),(4,'02-01 12:00','03-09 12:00')""",
            "delete from $e where id = 1",
        ],
        window=BY_DAY,
    ),
    "retention_of_a_joined_input_with_no_known_time": Case(
        {"o": "id int, c int, stamp timestamptz", "c": ORDERS["c"]},
        "select id, stamp as ingested_at from $o join $c using (c)",
        [
            """insert into $o values (1,1,'03-09 12:00'),(2,1,'03-10 12:00');
            insert into $c values (1,'03-01 12:00')""",
            "delete from $o where id = 1",
        ],
    ),
    "retention_of_an_input_with_no_known_time": Case(
        {"e": "id int, stamp timestamptz"},
        "select id, stamp as ingested_at from $e",
        [
            "insert into $e values (1,'03-09 12:00'),(2,'03-10 12:00')",
            "delete from $e where id = 1",
        ],
    ),
}

FINAL = {"final_after": "5d"}
# Each with the first values of the rows that it ends with. Only those marked may fail a run.
KEPT = {
    "retention_declared": (
        Case(
            {"e": LOADED},
            COPY,
            [
                "insert into $e values (1,'02-01 12:00'),(2,'03-06 12:00'),(3,'03-10 12:00')",
                """delete from $e where id = 1;
                insert into $e values (4,'03-06 18:00'),(5,'03-11 12:00')""",
            ],
            window=FINAL,
        ),
        [1, 2, 3, 4, 5],
    ),
    "key_leaves_a_final_partition": (
        Case(
            {"e": "id int, variant text, ingested_at timestamptz"},
            COPY,
            [
                """insert into $e values (1,null,'02-01 12:00'),(1,'a','02-01 12:00'),
                (2,'a','02-02 12:00'),(3,'a','03-10 12:00')""",
                "update $e set ingested_at = '03-11 12:00' where variant is null or id = 2",
            ],
            key=["id", "variant"],
            window=FINAL,
        ),
        [1, 1, 2, 3],
    ),
    "lagging_input_reaches_past_final": (
        Case(
            {"a": LOADED, "b": LOADED},
            "select * from $a where $window() union all select * from $b where $window()",
            [
                "insert into $a values (1,'03-10 12:00'); insert into $b values (2,'02-01 12:00')",
                "insert into $b values (3,'02-10 12:00')",
            ],
            window=FINAL,
        ),
        [1, 2, 3],
    ),
    "late_table_shares_a_time": (
        Case(
            {"a": HAPPENED, "b": HAPPENED},
            """-- depends_on: $b
            select * from $a where $window()
            {% if dbt_freshness.is_catch_up() %} union all select * from $b where $window()
            {% endif %}""",
            [
                "insert into $a values (1,'03-10 12:00'); insert into $b values (2,'03-10 12:00')",
                "",
                "insert into $a values (3,'03-10 12:01')",
            ],
            window={**BY_EVENT, "catch_up": {"every": "7d", "lookback": "30d"}},
        ),
        [1, 2, 3],
    ),
}

# The last run fails whatever `on_missing_rows` says, with these words.
ALWAYS_REFUSED = {
    "source_emptied": (
        Case(
            {"e": LOADED}, COPY, [TWO_ROWS, "delete from $e"], window={"on_missing_rows": "delete"}
        ),
        "returns no row at all",
    ),
    "old_filter_left_in": (
        Case(
            {"e": BOTH_TIMES},
            COPY
            + """ {% if is_incremental() %}
            and ingested_at > (select max(ingested_at) from {{ this }}) {% endif %}""",
            [
                """insert into $e
                values (1,'03-09 12:00','03-09 12:00'),(2,'03-10 12:00','03-10 12:00')""",
                "insert into $e values (3,'03-08 12:00','03-11 12:00')",
            ],
            key="id",
            window={**BY_EVENT, "on_missing_rows": "delete"},
        ),
        "reads its own table",
    ),
}
