# From the top of the repository: docker build -f docker/Dockerfile -t sluice .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY pom.xml ./
COPY .mvn .mvn
COPY docs/samples docs/samples
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn --batch-mode -Dquick -DskipTests package

# Not Alpine: the embedded PostgreSQL needs glibc.
FROM eclipse-temurin:17-jre
RUN useradd --uid 10001 --user-group sluice && install -d -o sluice -g sluice /data
COPY --from=build /build/target/quarkus-app /app
USER 10001
# A published port does not reach the container's loopback. Publish it on the host's instead.
ENV QUARKUS_HTTP_HOST=0.0.0.0 SLUICE_DATA_DIR=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["java", "-jar", "/app/quarkus-run.jar"]
