"""Marks for tests that belong to one of the two runs of the suite; see tests/conftest.py.

`on_sqlite` is also for what cannot depend on the database, such as a page's layout. A test's own
mark overrides its file's.
"""

import pytest

on_sqlite = pytest.mark.database("sqlite")
on_postgresql = pytest.mark.database("postgresql")
on_both = pytest.mark.database("sqlite", "postgresql")
