def pytest_addoption(parser):
    parser.addoption("--engines", default="duckdb,postgres", help="any of duckdb,postgres,trino")
