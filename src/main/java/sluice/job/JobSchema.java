package sluice.job;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** The Table Schema that a job uses. One that was sent with the job has no name or version. */
public record JobSchema(@Nullable String name, @Nullable Integer version, JsonNode document) {}
