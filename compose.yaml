# docker compose up                  the API on http://localhost:8000, a CPU worker and Redis
# docker compose --profile gpu up --scale worker=0     the same with a GPU worker instead
#
# Courses are kept in SQLite, in the volume "home". To keep them in PostgreSQL instead:
#   export POSTGRES_PASSWORD=SECRET MAXGRAD_DATABASE_URL=postgresql://maxgrad:SECRET@postgres/maxgrad
#   docker compose --profile postgres up
#
# Datasets in $DATA (default ./data) are posted as /data/<name>. The port is published on loopback
# only; set MAXGRAD_API_KEYS before you publish it any wider.

x-maxgrad: &maxgrad
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 15s
  environment:
    MAXGRAD_REDIS_URL: redis://redis:6379/0
    MAXGRAD_DATABASE_URL: ${MAXGRAD_DATABASE_URL:-}
    MAXGRAD_DATA_ROOTS: /data
    MAXGRAD_API_KEYS: ${MAXGRAD_API_KEYS:-}
    MAXGRAD_WEBHOOK_SECRET: ${MAXGRAD_WEBHOOK_SECRET:-}
    MAXGRAD_PUBLIC_URL: ${MAXGRAD_PUBLIC_URL:-}
    MAXGRAD_FRAME_ANCESTORS: ${MAXGRAD_FRAME_ANCESTORS:-}
    MAXGRAD_TRUSTED_HOSTS: ${MAXGRAD_TRUSTED_HOSTS:-api}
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
      - 127.0.0.1:8000:8000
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
