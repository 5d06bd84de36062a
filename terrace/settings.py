"""Settings, read from the environment. docs/settings.md describes each variable."""

import os
import re
import secrets
import warnings
from contextlib import suppress
from datetime import timedelta
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from django.core.exceptions import ImproperlyConfigured

from terrace.environment import Environment, Secret, keep_database_private, keep_private

# NumPy's and LIBSVM's threads spin while they wait for work, which takes the cores from Terrace's
# other processes.
for _threads in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
    os.environ.setdefault(_threads, "1")
# Terrace has none, and looking for them reads every installed package's metadata.
os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")

env = Environment()

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel holds the templates and static files inside the package; a checkout, beside it.
INSTALLED = (PACKAGE_DIR / "templates").is_dir()
ASSETS_DIR = PACKAGE_DIR if INSTALLED else PACKAGE_DIR.parent
# For the OpenAPI page. As an installed app, ninja would be imported by every command.
_NINJA_DIR = Path(getattr(find_spec("ninja"), "origin", "")).parent

DATA_DIR = Path(
    env.str("TERRACE_DATA_DIR", "")
    or (Path.home() / ".terrace" if INSTALLED else ASSETS_DIR / "data")
).resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
env.read_file(DATA_DIR / "settings.env")
# Terrace makes them private, but a copy of the folder need not be.
for _private in ("secret_key", "backups"):
    keep_private(DATA_DIR / _private)


def _generated_key() -> str:
    path = DATA_DIR / "secret_key"
    if not path.exists():
        draft = path.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        draft.replace(path)
    return path.read_text()


def _number(name: str, default: float, least: float = 0, most: float = 1_000_000) -> Any:
    """A variable of the default's type, within bounds. An empty one counts as not set."""
    text = env.str(name, "")
    with suppress(ValueError):
        if least <= (value := type(default)(text or default)) <= most:
            return value
    kind = "a whole number" if isinstance(default, int) else "a number"
    raise ImproperlyConfigured(f"{name} must be {kind} from {least} to {most}, not {text!r}.")


def _address_in(name: str, pattern: str, example: str) -> str:
    """A variable that is empty or fits the pattern. It may hold a password, so is not quoted."""
    text = env.str(name, "").strip()
    if text and not re.match(pattern, text):
        raise ImproperlyConfigured(f"{name} must look like {example}")
    return text


SECRET_KEY = env.str("SECRET_KEY", "") or _generated_key()
DEBUG = env.bool("DEBUG", False)

_ORIGIN = r"(?i)https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/*$"
TERRACE_URL = _address_in("TERRACE_URL", _ORIGIN, "https://terrace.school.example")
TERRACE_URL = TERRACE_URL.rstrip("/").lower()
_address = urlsplit(TERRACE_URL)
TERRACE_HTTPS = _address.scheme == "https"
# Set by `serve` when it listens on this machine only. See terrace.accounts.access.
TERRACE_LOOPBACK = False
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
# With no public address any name will do: sign-in guards the pages, and no email trusts the name.
ALLOWED_HOSTS = [*LOOPBACK_HOSTS, _address.netloc.removesuffix(f":{_address.port}") or "*"]
CSRF_TRUSTED_ORIGINS = [TERRACE_URL] if TERRACE_URL else []

_proxies = "127.0.0.1,::1"
if env.str("TERRACE_PORT", "").startswith(("127.", "[::1]")):
    # Compose publishes the port to its host alone, whose proxy comes from Docker's own network.
    _proxies += ",10.0.0.0/8,172.16.0.0/12,192.168.0.0/16"
_proxies = env.str("TERRACE_TRUSTED_PROXIES", "") or (_proxies if TERRACE_HTTPS else "")
try:
    TERRACE_TRUSTED_PROXIES = [ip_network(one) for one in _proxies.replace(",", " ").split()]
except ValueError as error:
    raise ImproperlyConfigured(
        f"TERRACE_TRUSTED_PROXIES must look like 10.0.0.5,10.1.0.0/16: {error}."
    ) from error

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = TERRACE_HTTPS
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
# Over plain HTTP, browsers ignore this header and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if TERRACE_HTTPS else None
if TERRACE_HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining browsers' HSTS preload list binds a school's whole domain, which is not ours to do.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

REDIS_URL = _address_in("REDIS_URL", "rediss?://", "redis://localhost:6379/0")
TERRACE_JOB_LEASE = _number("TERRACE_JOB_LEASE", 60.0, least=1)
TERRACE_CRAWL_HOUR = _number("TERRACE_CRAWL_HOUR", 3, most=23)
TERRACE_CRAWL_ALLOW = env.list("TERRACE_CRAWL_ALLOW", default=[])
TERRACE_CRAWL_DELAY = _number("TERRACE_CRAWL_DELAY", 2.0)
TERRACE_CRAWL_PROXY = env.str("TERRACE_CRAWL_PROXY", "")
TERRACE_CRAWL_CA_BUNDLE = env.str("TERRACE_CRAWL_CA_BUNDLE", "")
TERRACE_SEARCH_RATE = _number("TERRACE_SEARCH_RATE", 600)
TERRACE_BACKUPS_KEPT = _number("TERRACE_BACKUPS_KEPT", 7)

# The address may hold a key too.
TERRACE_LLM_URL = Secret(
    _address_in(
        "TERRACE_LLM_URL", r"(?i)https?://[^\s/?#]+([/?][^\s@]*)?$", "http://localhost:11434/v1"
    )
)
TERRACE_LLM_MODEL = env.str("TERRACE_LLM_MODEL", "").strip()
TERRACE_LLM_KEY = Secret(env.str("TERRACE_LLM_KEY", "").strip())
if not re.fullmatch("[!-~]*", TERRACE_LLM_KEY):
    raise ImproperlyConfigured("TERRACE_LLM_KEY must be ASCII, without spaces.")
try:
    urlsplit(TERRACE_LLM_URL).port  # noqa: B018 (checks it)
except ValueError:  # Its message may quote the key.
    raise ImproperlyConfigured("TERRACE_LLM_URL has a wrong host or port.") from None
if TERRACE_LLM_URL and not TERRACE_LLM_MODEL:
    raise ImproperlyConfigured("With TERRACE_LLM_URL, set TERRACE_LLM_MODEL to the model's name.")

EMAIL_URL = _address_in("EMAIL_URL", r"smtp(s|\+tls|\+ssl)?://", "smtp://mail.example:25")
if EMAIL_URL:
    vars().update(env.email_url_config(EMAIL_URL))
EMAIL_TIMEOUT = 30
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"terrace@{_address.hostname or 'localhost'}"

_database_url = _address_in(
    "DATABASE_URL", "(postgres(ql)?|sqlite)://", "postgres://terrace:password@db.example/terrace"
)
DATABASES: dict[str, Any] = {
    "default": env.db_url_config(_database_url)
    if _database_url
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "terrace.sqlite3"}
}
DATABASES["default"].update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True)
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    if DATABASES["default"]["NAME"] != ":memory:":
        keep_database_private(Path(DATABASES["default"]["NAME"]))
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA secure_delete=ON"
        ),
    }
else:
    # Without these, a server that has dropped off the network is waited for, for hours.
    _patience = {"connect_timeout": 10, "keepalives_idle": 30, "keepalives_interval": 5}
    DATABASES["default"]["OPTIONS"] = _patience | DATABASES["default"].get("OPTIONS", {})
# See terrace.accounts.secret_key. SQLite serves one machine, which has the key in its data folder.
TERRACE_SHARE_KEY = not env.str("SECRET_KEY", "") and "postgres" in DATABASES["default"]["ENGINE"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "terrace.operations",
    "terrace.classroom",
    "terrace.search",
    "terrace.sources",
    "terrace.dictionaries",
    "terrace.llm",
    "terrace.library",
    "terrace.accounts",
    "terrace.jobs",
    "terrace.documents",
    "terrace.operations.apps.TerraceAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.contrib.humanize",
    "axes",
    "django_htmx",
]
MIDDLEWARE = [
    "terrace.accounts.clients.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "terrace.accounts.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "terrace.accounts.clients.KnownAccountMiddleware",
    "terrace.bodies.BodyLimitMiddleware",
    "terrace.accounts.access.AccessMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "terrace.middleware.ErrorPageMiddleware",
    "terrace.accounts.resuming.ResumeMiddleware",
    "axes.middleware.AxesMiddleware",
]
CSRF_FAILURE_VIEW = "terrace.accounts.resuming.csrf_failure"
ROOT_URLCONF = "terrace.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates", _NINJA_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
# A whole staff room shares one address, so one teacher's typing must not lock the others out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "terrace.accounts.clients.client_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "registration/locked.html"
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = AXES_VERBOSE = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"()": "terrace.logs.PrivateFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings are of 404s and the like, which need no attention.
        "django.request": {"level": "ERROR"},
        # It would warn of every request that waits for a free thread.
        "waitress.queue": {"level": "ERROR"},
        # It would warn of every page without an article, whose reason the crawl stores anyway.
        "trafilatura": {"level": "ERROR"},
        # Below this level they log the model's address and the texts sent to it.
        **{name: {"level": "WARNING"} for name in ("openai", "httpx2", "httpcore2")},
    },
}
# Importing Trafilatura prints this, about a downloader that Terrace does not use.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")

STATIC_URL = "static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", _NINJA_DIR / "static"]
# Served straight from the packages, so that there is no collectstatic step.
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ja", "日本語")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = env.str("TERRACE_TIME_ZONE", "") or "UTC"
try:
    ZoneInfo(TIME_ZONE)
except (KeyError, ValueError, OSError) as error:
    raise ImproperlyConfigured("TERRACE_TIME_ZONE must be a name such as Asia/Tokyo.") from error

# For a form's fields beside its files. terrace.bodies has each route's own limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
# The largest handout's form has about 1,400.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000
# An admin may import a whole folder of texts at once.
DATA_UPLOAD_MAX_NUMBER_FILES = 2000
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "terrace.uploads.SharedFileHandler",
]

# Last, when every setting has been read.
env.refuse_unknown_names()
