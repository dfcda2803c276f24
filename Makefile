# Every target installs what it needs, from uv.lock. Python 3.10 to 3.13, git and make are enough.
PYTHON ?= python3
UV := .tools/uv/bin/uv
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=auto --maxprocesses=4 --dist=loadgroup
SQL := macros models tests python/dbt_freshness/report/queries python/dbt_freshness/demo_project/simulation
export DO_NOT_TRACK = 1
# As pip does. Where Python may not write bytecode, each dbt process would compile dbt anew.
export UV_COMPILE_BYTECODE = 1

.PHONY: install demo test test-packaging test-airflow test-superset test-dbt lint format bench docs
.PHONY: test-trino test-kills test-oldest test-newest test-dbt2 test-ducklake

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

# The same tests on a real Trino cluster. TESTS="-m smoke" is the short part.
test-trino: TESTS = integration_tests
test-trino: install .tools/trino
	$(BIN)/pytest --engines=trino --numprocesses=2 --dist=loadgroup $(TESTS)

.tools/trino:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge trino-server=434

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

docs: install
	$(BIN)/python integration_tests/manual/views_page.py

# The dbt package's tests on another release of dbt-core: make test-dbt DBT=1.10 [TESTS=path]
DBT ?= 1.12
TESTS ?= integration_tests/ledger integration_tests/service_levels integration_tests/late_data
test-dbt: $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) .tools/dbt-$(DBT)
	$(UV) pip install --quiet --python .tools/dbt-$(DBT) --only-binary dbt-core-experimental-parser \
		"dbt-core==$(DBT).*" aiosmtpd dbt-duckdb dbt-postgres hypothesis playwright pypdf pytest \
		pytest-xdist sqlglot --editable ".[duckdb,notify,postgres,serve,trino]"
	$(subst $(BIN),.tools/dbt-$(DBT)/bin,$(PYTEST)) $(TESTS)

# The oldest and the newest Python and dbt-core, on tests that touch most of dbt and every command.
BROAD := python/tests integration_tests/ledger/test_held_rows.py \
	integration_tests/late_data/test_dbt_features.py integration_tests/reliability/test_names.py \
	integration_tests/reliability/test_v2_parser.py
test-oldest: .tools/python-3.10
	$(MAKE) test-dbt DBT=1.10 PYTHON=$</bin/python TESTS="$(BROAD)"

test-newest: .tools/python-3.14
	$(MAKE) test-dbt DBT=1.12 PYTHON=$</bin/python TESTS="$(BROAD)"

.tools/python-%:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge python=$*

# The modules that pass on the alpha of dbt 2, which has DuckDB only. docs/dbt-2.md has the rest.
test-dbt2: TESTS = integration_tests/companion/test_on_dbt_2.py \
	$(patsubst %,integration_tests/ledger/test_%.py,hidden_staleness inheritance unknown_age) \
	$(patsubst %,integration_tests/late_data/test_%.py,exactness following guards patterns window)
test-dbt2: install .tools/libduckdb
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .tools/dbt-2
	$(UV) pip install --quiet --python .tools/dbt-2 dbt-core==2.0.0a4
	TEST_DBT_2=1 $(PYTEST) --engines=duckdb $(TESTS)

.tools/libduckdb:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge libduckdb

# DuckLake's extension is packaged for this release of DuckDB only.
test-ducklake: $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .tools/ducklake
	$(UV) pip install --quiet --python .tools/ducklake duckdb==1.5.5 duckdb-extension-ducklake==1.5.5 \
		playwright pytest pytest-xdist sqlglot --editable ".[demo,postgres,trino]"
	.tools/ducklake/bin/pytest -m ducklake integration_tests/reliability/test_ducklake.py

# 100 rounds on each engine. KILL_SEED=1 gives other ones.
test-kills: install
	KILL_ROUNDS=100 $(BIN)/pytest --capture=no integration_tests/reliability/test_kills.py

# One of integration_tests/benchmarks: make bench BENCH=big_ledger ARGS=--help
BENCH ?= overhead
bench: install
	cd integration_tests && ../$(BIN)/python -m benchmarks.$(BENCH) $(ARGS)
