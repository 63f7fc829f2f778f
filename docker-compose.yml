# Settings go in a file named .env beside this one: see docs/operating.md.
name: killbique

services:
  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    # It asks for no password, so it has no network: only the app reaches it, through the socket's volume.
    network_mode: none
    environment:
      POSTGRES_USER: killbique
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    healthcheck:
      # Over TCP, since the image's first start runs a temporary server on the socket alone.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=killbique"]
      interval: 5s
      retries: 12

  app:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 90s # for the last backup
    depends_on:
      database:
        condition: service_healthy
    env_file:
      - path: .env
        required: false
    environment:
      DATABASE_URL: ${DATABASE_URL:-postgres://killbique@/killbique?host=/var/run/postgresql}
      KILLBIQUE_BACKUP_DIR: /backups
      KILLBIQUE_PUBLIC_URL: ${KILLBIQUE_PUBLIC_URL:-${KILLBIQUE_DOMAIN:+https://${KILLBIQUE_DOMAIN}}}
      # Caddy, at .10, and a proxy on the host, which comes from the gateway, at .1. With LISTEN, strangers may
      # come from the gateway too, so a 0 is added that leaves Caddy alone.
      KILLBIQUE_TRUSTED_PROXIES: 172.29.87.10 172.29.87.1${LISTEN:+0} ${KILLBIQUE_TRUSTED_PROXIES:-}
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
      - socket:/var/run/postgresql
      - ${BACKUPS:-backups}:/backups

  caddy:
    image: caddy:2
    profiles: [https]
    restart: unless-stopped
    depends_on: [app]
    environment:
      KILLBIQUE_DOMAIN: ${KILLBIQUE_DOMAIN:-localhost}
      KILLBIQUE_UPSTREAM: app:8000
    networks:
      default:
        ipv4_address: 172.29.87.10
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

networks:
  default:
    ipam:
      config:
        - subnet: 172.29.87.0/24
          gateway: 172.29.87.1
          ip_range: 172.29.87.128/25 # for the app, so that it never takes Caddy's address

volumes:
  database:
  socket:
  data:
  backups:
  certificates:
