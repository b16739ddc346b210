package dev.ddmin.workflow.args;

import dev.ddmin.request.FileInput;
import dev.ddmin.request.SearchRequest;

/**
 * Which arguments to search among.
 *
 * @param input holds them
 * @param lines whether each line is one argument; if not, they are quoted as for a shell
 * @param all whether to go on to every other set that shares no argument
 */
public record ArgsRequest(SearchRequest search, FileInput input, boolean lines, boolean all) {}
