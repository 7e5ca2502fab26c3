package sluice.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;

/**
 * One version of a named Table Schema. It never changes.
 *
 * @param version from 1
 */
public record StoredSchema(String name, int version, JsonNode document, Instant createdAt) {}
