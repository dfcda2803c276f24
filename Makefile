# Every target installs what it needs, from uv.lock. Python 3.10 or newer, git and make are enough.
PYTHON ?= python3
UV := .tools/uv/bin/uv
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup
SQL := macros models tests python/dbt_freshness/report/queries python/dbt_freshness/demo_project/simulation
export DO_NOT_TRACK = 1

.PHONY: install demo test test-packaging test-airflow test-superset test-dbt lint format bench

$(UV):
	$(PYTHON) -m venv .tools/uv
	.tools/uv/bin/pip install --quiet uv

install: $(UV)
	$(UV) sync --frozen --quiet --python $(PYTHON)

demo: install
	$(BIN)/dbt-freshness demo

test: install
	$(PYTEST)

test-packaging: install
	$(BIN)/pytest -m packaging

# Airflow pins many libraries, so it gets an environment of its own, which has no dbt.
test-airflow: install
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .venv-airflow
	$(UV) pip install --quiet --python .venv-airflow "apache-airflow>=3.1,<4" --editable ".[duckdb,postgres]"
	$(BIN)/pytest -m airflow

test-superset: install
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .tools/superset
	$(UV) pip install --quiet --python .tools/superset -r integration_tests/superset/requirements.in
	REQUIRE_BROWSER=1 REQUIRE_POSTGRES=1 $(BIN)/pytest -m superset integration_tests/superset

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/sqlfmt --check $(SQL)

format: install
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIN)/sqlfmt $(SQL)

# The dbt package's tests on another release of dbt-core: make test-dbt DBT=1.10 [TESTS=path]
DBT ?= 1.12
TESTS ?= integration_tests/ledger integration_tests/service_levels integration_tests/late_data
test-dbt: $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .tools/dbt-$(DBT)
	$(UV) pip install --quiet --python .tools/dbt-$(DBT) --only-binary dbt-core-experimental-parser \
		"dbt-core==$(DBT).*" dbt-duckdb dbt-postgres hypothesis pytest pytest-xdist \
		--editable ".[duckdb,postgres]"
	$(subst $(BIN),.tools/dbt-$(DBT)/bin,$(PYTEST)) $(TESTS)

# One of integration_tests/benchmarks: make bench BENCH=big_ledger ARGS=--help
BENCH ?= overhead
bench: install
	cd integration_tests && ../$(BIN)/python -m benchmarks.$(BENCH) $(ARGS)
