package dev.ddmin.session;

import dev.ddmin.engine.Digest;
import dev.ddmin.input.Bytes;
import dev.ddmin.input.Candidate;
import dev.ddmin.oracle.Criterion;
import dev.ddmin.oracle.Trial;
import dev.ddmin.oracle.workspace.WorkspaceProvider;
import dev.ddmin.request.FileInput;
import dev.ddmin.request.Input;
import dev.ddmin.request.OracleSpec;
import dev.ddmin.request.SearchRequest;
import dev.ddmin.store.Settings;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * What one session works on.
 *
 * @param command the name under which its journal is kept
 * @param original the candidate that fails
 * @param settings the command's own options that the course of its search depends on
 * @param digester names candidates in the cache and the journal
 * @param reader gets each run whole, on that run's thread. A session with one is a survey: it
 *     learns no failure, hangs count in it, and it keeps no journal, which would have the outcomes
 *     alone
 */
public record SessionSpec<C extends Candidate>(
    String command,
    SearchRequest request,
    Input input,
    C original,
    WorkspaceProvider<C> workspaces,
    Settings settings,
    Function<C, Digest> digester,
    Optional<BiConsumer<C, Trial>> reader) {

  /** For a search, which goes by outcomes. */
  public SessionSpec(
      String command,
      SearchRequest request,
      Input input,
      C original,
      WorkspaceProvider<C> workspaces,
      Settings settings,
      Function<C, Digest> digester) {
    this(command, request, input, original, workspaces, settings, digester, Optional.empty());
  }

  /** For candidates that are known by their content. */
  public SessionSpec(
      String command,
      SearchRequest request,
      Input input,
      C original,
      WorkspaceProvider<C> workspaces,
      Settings settings) {
    this(command, request, input, original, workspaces, settings, Digest::of);
  }

  /** For one file. */
  public static SessionSpec<Bytes> of(
      String command, SearchRequest request, FileInput input, Settings settings)
      throws IOException {
    WorkspaceProvider<Bytes> workspaces = request.oracle().workspaces(input, input.contents());
    return new SessionSpec<>(command, request, input, input.bytes(), workspaces, settings);
  }

  OracleSpec oracle() {
    return request.oracle();
  }

  /** The criterion that the request describes, or else the learning one. */
  Criterion criterion(Criterion learning) {
    return request.refinement().apply(oracle().criterion(learning));
  }

  /** A journal has outcomes alone, which are too little for a survey, or with coverage. */
  boolean keepsJournal() {
    return reader.isEmpty() && !command.equals("locate");
  }

  boolean reduces() {
    return command.equals("reduce");
  }
}
