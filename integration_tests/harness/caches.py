"""Hundreds of dbt invocations share a test process. This spares them work that never differs."""

import gc
import json

import jinja2
from dbt.artifacts.schemas import base as artifacts
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.clients.system import write_file
from dbt_common.tests import enable_test_caching
from dbt_common.utils.encoding import JSONEncoder


def speed_up_dbt():
    enable_test_caching()  # dbt's own: it parses each macro once.
    gc.set_threshold(100_000)
    _compile_each_template_once()
    # A label for a log line, for which dbt reads the source of every frame on pytest's deep stack.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")
    # The same text, from Python's encoder in C. dbt writes its manifest twice for each run.
    artifacts.write_json = lambda path, data: write_file(path, json.dumps(data, cls=JSONEncoder))


def _compile_each_template_once():
    """dbt keeps the code of macros, but not that of models and hooks."""
    compiled = {}

    def compile_once(environment, source):
        key = (type(environment), environment.undefined is jinja2.Undefined, source)
        if key not in compiled:
            compiled[key] = jinja2.Environment.compile(environment, source)
        return compiled[key]

    MacroFuzzEnvironment.compile = compile_once
