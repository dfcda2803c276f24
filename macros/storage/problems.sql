{# The `problem` of a source that is late whatever its age. The verdicts know it by this text. #}
{% macro _unmatched_filter() %}
    {{ return("its filter matches no row that has a time, so it is late.") }}
{% endmacro %}


{# A stored `problem` as it may be shown. Ledgers hold ones of these three shapes that quote the
   engine, and so perhaps a row. #}
{% macro _shown_problem(column) -%}
    case
        when
            {{ column }} like 'it cannot be read (%'
            or {{ column }} like 'reading % failed (%'
            or {{ column }} like '% is of type %(%''%, not a time. For an epoch%'
        then 'its times could not be read.'
        else {{ column }}
    end
{%- endmacro %}


{# Remove those texts from where they are stored. A role that may only insert is told how. #}
{% macro _clean_problems() %}
    {% set shown = dbt_freshness._shown_problem("problem") %}
    {% for relation in [dbt_freshness._ledger(), dbt_freshness._state("head")] %}
        {% set count = dbt_freshness._attempt(
            ["select count(*) from %s where problem <> %s" % (relation, shown)]
        )[0].value | int %}
        {% set update %}
            update {{ relation }} set problem = {{ shown }} where problem <> {{ shown }};
        {% endset %}
        {% set error = count and dbt_freshness._try_statements(update, commit=true) %}
        {% if error %}
            {% do dbt_freshness._run().outbox.warnings.append(
                "%d rows of %s quote a database error, which may hold a row's value (%s)."
                % (count, relation, error)
                ~ " The views hide it. To remove it, have the table's owner run: "
                ~ update.split() | join(" ")
            ) %}
        {% endif %}
    {% endfor %}
{% endmacro %}
