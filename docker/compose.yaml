# Sluice with a PostgreSQL of its own. docs/running.md shows how to set the three passwords.
name: sluice

services:
  sluice:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on:
      postgres:
        condition: service_healthy
    ports:
      - 127.0.0.1:8080:8080
    environment:
      QUARKUS_DATASOURCE_JDBC_URL: jdbc:postgresql://postgres/sluice_state
      QUARKUS_DATASOURCE_USERNAME: sluice_state
      QUARKUS_DATASOURCE_PASSWORD: ${STATE_PASSWORD:?set it in docker/.env}
      SLUICE_CONNECTIONS_DEFAULT_URL: jdbc:postgresql://postgres/sluice
      SLUICE_CONNECTIONS_DEFAULT_USERNAME: sluice
      SLUICE_CONNECTIONS_DEFAULT_PASSWORD: ${DEFAULT_PASSWORD:?set it in docker/.env}
    volumes:
      - uploads:/data

  postgres:
    image: postgres:18
    user: postgres
    # A refused row's values would otherwise be logged with its error.
    command: postgres -c max_wal_size=4GB -c log_min_messages=log -c log_min_error_statement=panic
    restart: unless-stopped
    shm_size: 256m
    ports:
      - 127.0.0.1:5433:5432
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
      STATE_PASSWORD: ${STATE_PASSWORD:?set it in docker/.env}
      DEFAULT_PASSWORD: ${DEFAULT_PASSWORD:?set it in docker/.env}
    healthcheck:
      # Over TCP, on which the server does not listen until databases.sql has run.
      test: pg_isready --host 127.0.0.1
      interval: 2s
      retries: 60
    volumes:
      - postgres:/var/lib/postgresql
      - ./databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro

volumes:
  uploads:
  postgres:
