# docker compose up                  the API on http://localhost:8000, a CPU worker and Redis
# docker compose --profile gpu up --scale worker=0     the same with a GPU worker instead
#
# Courses are kept in SQLite, in the volume "home". To keep them in PostgreSQL instead:
#   export POSTGRES_PASSWORD=SECRET MAXGRAD_DATABASE_URL=postgresql://maxgrad:SECRET@postgres/maxgrad
#   docker compose --profile postgres up
#
# Datasets in $DATA (default ./data) are posted as /data/<name>.
# To serve other machines: MAXGRAD_API_KEYS=name:secret BIND=0.0.0.0 docker compose up
# Every MAXGRAD_ setting is taken from the shell or from .env, but for MAXGRAD_HOME.

x-no-bind-without-keys: ${BIND:+${MAXGRAD_API_KEYS:?set keys before you open the port with BIND}}

x-settings: &settings
  MAXGRAD_REDIS_URL: ${MAXGRAD_REDIS_URL:-redis://redis:6379/0}
  MAXGRAD_DATA_ROOTS: ${MAXGRAD_DATA_ROOTS:-/data}
  # Without keys, only "api" and loopback are trusted as a Host. With keys, any name is.
  MAXGRAD_TRUSTED_HOSTS: ${MAXGRAD_TRUSTED_HOSTS:-api${MAXGRAD_API_KEYS:+,*}}
  MAXGRAD_ALLOW_NO_KEYS:
  MAXGRAD_API_KEYS:
  MAXGRAD_API_PROCESSES:
  MAXGRAD_BACKBONES:
  MAXGRAD_CACHE_BYTES:
  MAXGRAD_CORS_ORIGINS:
  MAXGRAD_DATABASE_URL:
  MAXGRAD_DEVICE:
  MAXGRAD_FETCH_HOSTS:
  MAXGRAD_FETCH_TIMEOUT_SECONDS:
  MAXGRAD_FRAME_ANCESTORS:
  MAXGRAD_JOB_TIME_LIMIT_SECONDS:
  MAXGRAD_LEASE_SECONDS:
  MAXGRAD_LINK_REQUESTS_PER_MINUTE:
  MAXGRAD_LOG_LEVEL:
  MAXGRAD_MAX_ATTEMPTS:
  MAXGRAD_MAX_BODY_BYTES:
  MAXGRAD_MAX_CLASSES:
  MAXGRAD_MAX_DOWNLOAD_BYTES:
  MAXGRAD_MAX_FINETUNE_PASSES:
  MAXGRAD_MAX_IMAGE_PIXELS:
  MAXGRAD_MAX_IMAGES:
  MAXGRAD_MAX_QUEUED_JOBS:
  MAXGRAD_MAX_QUEUED_JOBS_PER_KEY:
  MAXGRAD_MAX_STORED_BYTES_PER_KEY:
  MAXGRAD_MAX_UNPACKED_BYTES:
  MAXGRAD_MAX_UPLOAD_BYTES:
  MAXGRAD_PRECISION:
  MAXGRAD_PUBLIC_URL:
  MAXGRAD_RETENTION_DAYS:
  MAXGRAD_SECRET_KEY:
  MAXGRAD_SHARD_IMAGES:
  MAXGRAD_STALL_SECONDS:
  MAXGRAD_STORE:
  MAXGRAD_THREADS:
  MAXGRAD_WEBHOOK_SECRET:
  MAXGRAD_WEIGHTS:

x-maxgrad: &maxgrad
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 15s
  environment: *settings
  volumes:
    - home:/var/lib/maxgrad
    - ${DATA:-./data}:/data:ro
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *maxgrad
    command: [serve, --host, 0.0.0.0, --allow-no-keys]
    ports:
      - ${BIND:-127.0.0.1}:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
      interval: 10s

  worker:
    <<: *maxgrad
    command: [worker]

  worker-gpu:
    <<: *maxgrad
    command: [worker]
    profiles: [gpu]
    environment:
      <<: *settings
      MAXGRAD_DEVICE: ${MAXGRAD_DEVICE:-cuda} # "auto" would fall back to the CPU
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction]
    volumes:
      - redis:/data
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    profiles: [postgres]
    environment:
      POSTGRES_USER: maxgrad
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -U, maxgrad]
      interval: 2s

volumes:
  home:
  postgres:
  redis:
