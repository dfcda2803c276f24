{# A table built under `--sample` lacks rows anywhere in its history. An empty view beside it tells
   the next run so, which works where the state tables do not exist yet. #}
{% macro _sample_flag() %}
    {{ return(this.incorporate(
        path={"identifier": "dbt_freshness_sample_" ~ local_md5(this.identifier)[:16]}, type="view"
    )) }}
{% endmacro %}


{% macro _note_sample() %}
    {% set flag = dbt_freshness._sample_flag() %}
    {% set is_sample = dbt_freshness._run().context.is_sample %}
    {% if not dbt_freshness._is_windowed(model)
        or (dbt_freshness._window_build().is_incremental and (is_sample or flags.EMPTY)) %}
        {{ return(none) }}
    {% elif is_sample %}
        {% do adapter.execute("create or replace view %s as select 1 as is_sample" % flag) %}
    {% elif load_cached_relation(flag) %} {% do adapter.execute("drop view if exists %s" % flag) %}
    {% endif %}
{% endmacro %}
