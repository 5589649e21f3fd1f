"""Spark with ANSI mode off. See databricks_engine.py."""

from tests.differential import databricks_engine


def start():
    return databricks_engine.start(ansi=False)
