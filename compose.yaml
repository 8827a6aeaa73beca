# UNTESTED: these services have not been started with Docker.
#
#   export PROJECT=/path/to/your/bot OWNER="$(id -u):$(id -g)" POSTGRES_PASSWORD=... TZ=Europe/Rome
#   docker compose up --detach
#   docker compose exec sportello sportello users add ada --admin
#
# The bot's own variables go in $PROJECT/.env. Put a proxy that sends X-Forwarded-For on the host.

x-sportello: &sportello
  build: .
  user: ${OWNER:-1000:1000}
  volumes:
    - ${PROJECT:?Set PROJECT to the folder of your bot}:/bot
  env_file:
    - {path: "${PROJECT}/.env", required: false}

services:
  train:
    <<: *sportello
    command: train

  sportello:
    <<: *sportello
    environment:
      SPORTELLO_DATABASE: postgresql://sportello@database/sportello
      SPORTELLO_WORKERS: 2
      SPORTELLO_PORT: 5005
      # Every visitor arrives from the bridge's gateway. Only the host can reach the port, so its
      # proxy is believed about who they are.
      SPORTELLO_TRUSTED_PROXIES: ${SUBNET:-172.30.50.0/24}
      TZ: ${TZ:?Set TZ to the time zone of your visitors, as in Europe/Rome}
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD}
    ports:
      - 127.0.0.1:${PORT:-5005}:5005
    depends_on:
      database: {condition: service_healthy}
      train: {condition: service_completed_successfully}
    restart: unless-stopped
    # Longer than SPORTELLO_DRAIN_TIMEOUT, so that running turns finish.
    stop_grace_period: 40s

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: sportello
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sportello]
      interval: 2s
      retries: 30
    restart: unless-stopped

networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET:-172.30.50.0/24}

volumes:
  database:
