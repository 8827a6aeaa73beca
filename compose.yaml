# UNTESTED: these services have not been started with Docker.
#
#   export PROJECT=/path/to/your/bot OWNER="$(id -u):$(id -g)" POSTGRES_PASSWORD=...
#   docker compose up --detach
#   docker compose exec sportello sportello users add ada --admin

x-sportello: &sportello
  build: .
  user: ${OWNER:-1000:1000}
  volumes:
    - ${PROJECT:?Set PROJECT to the folder of your bot}:/bot

services:
  train:
    <<: *sportello
    command: train

  sportello:
    <<: *sportello
    environment:
      SPORTELLO_DATABASE: postgresql://sportello@database/sportello
      SPORTELLO_WORKERS: 2
      PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a POSTGRES_PASSWORD}
    ports:
      - 127.0.0.1:5005:5005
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

volumes:
  database:
