# Copy .env.example to .env and fill it in, then: docker compose up --build --wait
name: pubpoker

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  environment:
    SECRET_KEY: ${SECRET_KEY:?Set it in .env}
    DATABASE_URL: postgres://pubpoker@postgres/pubpoker
    # Apart from the URL, so that the password needs no escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    REDIS_URL: redis://redis:6379/0
    PUBPOKER_URL: ${PUBPOKER_URL:-http://127.0.0.1:${WEB_PORT:-8000}}
    PUBPOKER_PROXIES: ${PUBPOKER_PROXIES:-}
    PUBPOKER_SIGNUP: ${PUBPOKER_SIGNUP:-}
    EMAIL_URL: ${EMAIL_URL:-}
    PUBPOKER_FROM_EMAIL: ${PUBPOKER_FROM_EMAIL:-}

x-health: &health
  interval: 15s
  timeout: 15s
  retries: 3
  start_period: 60s

services:
  web:
    <<: *site
    command: pubpoker serve --host 0.0.0.0 --workers ${WEB_WORKERS:-2}
    ports: ["127.0.0.1:${WEB_PORT:-8000}:8000"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/')"

  worker:
    <<: *site
    command: celery -A pubpoker.celery worker --concurrency 2
    # The web server migrates before it is healthy.
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *health
      interval: 60s
      test: celery -A pubpoker.celery inspect ping --timeout 5 --destination "celery@$$(hostname)"

  beat:
    <<: *site
    command: celery -A pubpoker.celery beat
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: find "$$PUBPOKER_DATA_DIR" -name 'beat-schedule*' -mmin -3 | grep -q .

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: pubpoker
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      <<: *health
      test: pg_isready --host 127.0.0.1 --username pubpoker

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only caches and jobs that recur, so nothing is written to disk.
    command: redis-server --save ""
    healthcheck:
      <<: *health
      test: redis-cli ping | grep -q PONG

volumes:
  data:
  database:
