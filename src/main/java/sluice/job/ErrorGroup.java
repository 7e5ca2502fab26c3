package sluice.job;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import sluice.schema.ErrorCode;
import sluice.schema.Suggestion;

/** How often a job met one kind of fault in one column, with the first few cases. */
public record ErrorGroup(
    @Nullable String column,
    ErrorCode code,
    long count,
    List<JobError> examples,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Suggestion> suggestions) {}
