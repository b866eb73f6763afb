# A club's site on one machine. Copy deploy/example.env to .env first; see docs/operating.md.
name: parlour

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    SITE_URL: ${SITE_URL:?Set SITE_URL in .env}
    GAMESITE_SECRET_KEY: ${GAMESITE_SECRET_KEY:?Set GAMESITE_SECRET_KEY in .env}
    DATABASE_URL: postgres://parlour:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/parlour
    REDIS_URL: redis://redis:6379/0
    # Only nginx has a published port, so whatever reaches a web process came through it.
    GAMESITE_PROXY_ADDRESSES: "*"
  volumes:
    - data:/data
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  web:
    <<: *site
    command: [serve, --host, 0.0.0.0]
    stop_grace_period: 20s
    deploy: {replicas: 2}
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      start_period: 60s

  bots:
    <<: *site
    command: [worker, --queues, bots]

  worker:
    <<: *site
    command: [worker, --queues, "analysis,mail,sweeps"]

  beat:
    <<: *site
    command: [beat]

  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/nginx.conf:/etc/nginx/nginx.conf:ro
      - ./deploy/tls:/etc/nginx/tls:ro
    depends_on:
      # nginx looks the web processes up once, so it must restart when they are replaced.
      web: {condition: service_healthy, restart: true}

  postgres:
    image: postgres:15
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, parlour]
      interval: 3s
      retries: 20

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    # Nothing in Redis needs to outlive it.
    command: [redis-server, --save, ""]

volumes:
  data:
  postgres:
