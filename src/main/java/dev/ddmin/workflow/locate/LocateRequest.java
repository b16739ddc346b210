package dev.ddmin.workflow.locate;

import dev.ddmin.reduce.Strategy;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A failure to find the place of.
 *
 * @param sources the directories or files under suspicion
 * @param passing inputs that are known to pass
 * @param coverage shell code that prints LCOV, in place of the built-in tools
 * @param forcing whether conditions of the program may be forced
 * @param allowEmpty whether it is no mistake if the empty input fails
 */
public record LocateRequest(
    SearchRequest search,
    FileInput input,
    Strategy strategy,
    List<Path> sources,
    List<FileInput> passing,
    Optional<String> coverage,
    boolean forcing,
    boolean allowEmpty) {}
