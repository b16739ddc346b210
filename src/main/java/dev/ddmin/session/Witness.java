package dev.ddmin.session;

import dev.ddmin.oracle.Protocol;
import dev.ddmin.oracle.Trial;
import dev.ddmin.request.OracleSpec;
import java.util.Optional;

/**
 * How a result fails, for a bug report.
 *
 * @param run the latest check that failed, if any did
 * @param ofResult whether that was a run of the result itself
 */
public record Witness(
    OracleSpec oracle,
    Protocol protocol,
    Optional<String> signature,
    Optional<Trial> run,
    boolean ofResult) {}
