{# The columns in which loaders stamp each row, by preference, and whether one may hold seconds
   since 1970. dlt writes those as text. #}
{% macro _loader_columns() %}
    {{ return({
        "_fivetran_synced": none,
        "_airbyte_extracted_at": none,
        "_airbyte_emitted_at": none,
        "_sdc_batched_at": none,
        "_sdc_received_at": none,
        "_sdc_extracted_at": none,
        "_sling_synced_at": none,
        "_sling_loaded_at": "int|numeric|decimal",
        "_dlt_load_id": "char|text|double|numeric|decimal",
    }) }}
{% endmacro %}


{# Keep what the catalog says of these sources, until each is measured. #}
{% macro _look_up_sources(tables) %}
    {% set catalog = dbt_freshness._run().cache.catalog %}
    {% set wanted = tables | rejectattr("fqn", "in", catalog) | list %}
    {% if wanted %}
        {% do catalog.update(dict.fromkeys(wanted | map(attribute="fqn") | list)) %}
        {% do catalog.update(
            dbt_freshness._source_catalog(wanted, dbt_freshness._loader_columns() | list)
        ) %}
    {% endif %}
{% endmacro %}


{# `_measure` for sources that name no time: by a loader's column, or else by their changes.
   A report or a build dates a source better than either. #}
{% macro _read_unnamed(measures, now, is_whole) %}
    {% set catalog, reported, own, stamped = dbt_freshness._run().cache.catalog, [], [], [] %}
    {% do dbt_freshness._look_up_sources(measures | map(attribute="table") | list) %}
    {% set with_jobs = dbt_freshness._with_jobs(measures, now) %}
    {% set known, readings = dbt_freshness._loader_columns(), {} %}
    {% for measure in measures %}
        {% do measure.update({"facts": catalog.pop(measure.fqn, none) or {}}) %}
        {% do (reported if measure.fqn in with_jobs else own).append(measure) %}
    {% endfor %}
    {% do dbt_freshness._read_named(reported, now, is_whole) if reported %}

    {% for measure in own %}
        {% set facts = measure.facts %}
        {% if facts.columns and facts.columns not in readings %}
            {% do readings.update(
                {facts.columns: dbt_freshness._loader_time(facts.columns, known)}
            ) %}
        {% endif %}
        {% set column = readings.get(facts.columns) %}
        {# A view may fill such a column from the clock. #}
        {% if column and facts.is_volatile != "true" %}
            {# From here on it is read as if it had declared that column. #}
            {% set settings = dict(
                measure.table.settings, ingestion_time=column.expression, may_lack_times=false
            ) %}
            {% do stamped.append(dict(
                measure,
                table=dict(measure.table, settings=settings),
                expressions={"ingestion": column.expression},
                reads=column.name,
                place=loop.index0,
            )) %}
        {% endif %}
    {% endfor %}
    {% do dbt_freshness._read_named(stamped, now, is_whole) if stamped %}

    {# A loader may add its column and leave it null. #}
    {% for read in stamped
        if read.newest_ingested_at or read.problem or read.previous.basis == "ingestion_time" %}
        {% do own[read.place].update(read) %}
    {% endfor %}
    {% do dbt_freshness._read_changes(own | rejectattr("reads") | list, now) %}
{% endmacro %}


{# The fqns of those `measures` that have been reported or built. #}
{% macro _with_jobs(measures, now) %}
    {% set query %}
        select wanted_fqn
        from (
            values ({{ measures | map(attribute="table.fqn_literal") | join("), (") }})
        ) as wanted (wanted_fqn)
        cross join lateral (
            {{ dbt_freshness._newest_row(
                dbt_freshness._recent_ledger(), "wanted_fqn", "'job'", "effective_at <= " ~ now
            ) }}
        ) as job
    {% endset %}
    {% set rows = dbt_freshness._attempt_rows(query, ["wanted_fqn"], are_sound=true).rows %}
    {{ return(rows | map(attribute="wanted_fqn") | list) }}
{% endmacro %}


{# Of `columns` as the catalog lists them, the `name` and `expression` of the best, or none. #}
{% macro _loader_time(columns, known) %}
    {% for name, epoch_types in known.items() %}
        {% set type = modules.re.search(name ~ ":([^,]+)", columns | lower) %}
        {% if type and epoch_types and modules.re.search(epoch_types, type.group(1)) %}
            {{ return({"name": name, "expression": dbt_freshness._sql().from_epoch.format(
                "cast(" ~ name ~ " as double precision)"
            )}) }}
        {% elif type and dbt_freshness._time_kind(type.group(1)) %}
            {{ return({"name": name, "expression": name}) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
