# Terrace with PostgreSQL, Redis and Celery. Settings and secrets go in a file called .env beside
# this one: see docs/admin-guide.md.

x-terrace: &terrace
  build: .
  environment:
    SECRET_KEY: ${SECRET_KEY:?put a random SECRET_KEY of 50 or more characters in .env}
    DATABASE_URL: postgres://terrace@postgres/terrace
    PGPASSWORD: ${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}
    REDIS_URL: redis://redis:6379/0
    TERRACE_PORT: ${TERRACE_PORT:-127.0.0.1:8000}
    # Passed on when they are set. See docs/settings.md.
    EMAIL_FROM:
    EMAIL_URL:
    TERRACE_BACKUPS_KEPT:
    TERRACE_CRAWL_ALLOW:
    TERRACE_CRAWL_CA_BUNDLE:
    TERRACE_CRAWL_DELAY:
    TERRACE_CRAWL_HOUR:
    TERRACE_CRAWL_PROXY:
    TERRACE_JOB_LEASE:
    TERRACE_LLM_KEY:
    TERRACE_LLM_MODEL:
    TERRACE_LLM_URL:
    TERRACE_SEARCH_RATE:
    TERRACE_TIME_ZONE:
    TERRACE_TRUSTED_PROXIES:
    TERRACE_URL:
    WEB_CONCURRENCY:
  volumes:
    - data:/data
  init: true
  restart: unless-stopped
  depends_on:
    prepare:
      condition: service_completed_successfully

services:
  # Migrates, loads the starter texts and prints the link that makes the first admin.
  prepare:
    <<: *terrace
    command: [terrace, prepare]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  web:
    <<: *terrace
    command: [gunicorn, --config, "python:terrace.operations.gunicorn"]
    ports:
      # Docker opens a published port past the host's firewall, so the network must be asked for.
      - ${TERRACE_PORT:-127.0.0.1:8000}:8000
    healthcheck:
      test:
        - CMD-SHELL
        - no_proxy=127.0.0.1 python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$$PORT/healthz')"
      interval: 30s
      timeout: 10s
      start_period: 2m

  worker:
    <<: *terrace
    command: [celery, --app, terrace, worker, --concurrency, "4"]
    # Its data folder holds nothing but the nightly backups, in /data/backups.
    volumes:
      - backups:/data
    healthcheck:
      test: [CMD-SHELL, celery --app terrace inspect ping --destination "celery@$$(hostname)"]
      interval: 1m
      timeout: 30s
      start_period: 1m

  beat:
    <<: *terrace
    command: [celery, --app, terrace, beat]
    healthcheck:
      test: [CMD-SHELL, find "$$TERRACE_DATA_DIR" -maxdepth 1 -name beat.alive -mmin -2 | grep -q .]
      interval: 1m
      start_period: 1m

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: terrace
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a random POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, terrace]
      interval: 5s
      retries: 20

  # Jobs are kept in PostgreSQL, so Redis has nothing to save.
  redis:
    image: redis:7
    command: [redis-server, --save, "", --appendonly, "no"]
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 20

  # A local language model, at http://model:11434/v1. It has no password, so it has no port.
  model:
    image: &ollama ollama/ollama:0.40.15
    profiles: [model]
    environment:
      # Ollama drops the start of a longer prompt, and reports nothing.
      OLLAMA_CONTEXT_LENGTH: "8192"
      OLLAMA_NO_CLOUD: "1"
    volumes:
      - models:/root/.ollama
    restart: unless-stopped
    healthcheck:
      test: [CMD, ollama, list]
      interval: 10s
      retries: 10

  model-download:
    image: *ollama
    profiles: [model]
    command: [pull, "${TERRACE_LLM_MODEL:-qwen3.5:4b}"]
    environment:
      OLLAMA_HOST: model:11434
    restart: "no"
    depends_on:
      model:
        condition: service_healthy

volumes:
  backups:
  data:
  models:
  postgres:
