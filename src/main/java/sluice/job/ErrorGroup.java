package sluice.job;

import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.schema.ErrorCode;

/** How often a job met one kind of fault in one column, with the first few cases. */
public record ErrorGroup(
    @Nullable String column, ErrorCode code, long count, List<JobError> examples) {}
