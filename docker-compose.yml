# Put POSTGRES_PASSWORD, and any setting of docs/operating.md, in a file named .env beside this one.
name: killbique

x-password: &password ${POSTGRES_PASSWORD:?put a password of your choice in .env}

services:
  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: killbique
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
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
      DATABASE_URL: ${DATABASE_URL:-postgres://killbique@database/killbique}
      PGPASSWORD: *password # apart from the address, where some characters would need escaping
      KILLBIQUE_BACKUP_DIR: /backups
    ports:
      - ${LISTEN:-127.0.0.1:8000}:8000
    volumes:
      - data:/data
      - ${BACKUPS:-backups}:/backups

volumes:
  database:
  data:
  backups:
