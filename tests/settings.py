"""The real settings, pointed at a scratch folder and a database of this process's own."""

import atexit
import os
import shutil
import tempfile

os.environ["TERRACE_DATA_DIR"] = _scratch = tempfile.mkdtemp(prefix="terrace-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
# The suite runs on PostgreSQL when asked to, and never on an installation's own services.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = ""
os.environ.update(TERRACE_LLM_URL="", TERRACE_LLM_MODEL="", TERRACE_LLM_KEY="")

from terrace.settings import *  # noqa: E402, F403
from terrace.settings import DATABASES  # noqa: E402

# A file, not memory, so that other threads and processes see the same SQLite database.
DATABASES["default"]["TEST"] = {
    "NAME": f"test_terrace_{os.getpid()}"
    if os.environ["DATABASE_URL"]
    else os.path.join(_scratch, "test.sqlite3")
}
# The test server's threads are short-lived, and a connection left open blocks the clean-up.
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
TERRACE_LOOPBACK = True
