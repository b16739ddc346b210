#!/bin/sh
# The start of target/ddmin. The rest of that file is the jar.

# The oracle gets the user's environment whole, though this shell drops some names and sets others.
ddmin_lines=0
for ddmin_line in $({ base64 <"/proc/$$/environ" || env -0 | base64; } 2>/dev/null); do
  export "DDMIN_ENVIRONMENT_$((ddmin_lines += 1))=$ddmin_line"
done
# These are for the program under test.
unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS _JAVA_LAUNCHER_DEBUG
# In the C locale Java cannot open a name with an accent.
{ export LC_ALL=C.UTF-8; } 2>/dev/null

ddmin_java=java
[ -z "${JAVA_HOME-}" ] || [ ! -x "$JAVA_HOME/bin/java" ] || ddmin_java=$JAVA_HOME/bin/java
command -v "$ddmin_java" >/dev/null || { echo "ddmin: needs Java 17 or newer, on PATH or in JAVA_HOME" >&2; exit 3; }

ddmin_temp=/tmp
[ ! -d "${TMPDIR-}" ] || ddmin_temp=$TMPDIR

# Java's optimising compiler costs more than it saves, unless there is much to hash and to parse.
ddmin_compiler=-XX:TieredStopAtLevel=1
for ddmin_word; do
  [ "$ddmin_word" != -- ] || break
  if [ "$ddmin_word" = - ] || [ -d "$ddmin_word" ] ||
    { [ -f "$ddmin_word" ] && [ "$(wc -c <"$ddmin_word")" -gt 500000 ]; }; then
    ddmin_compiler=
  fi 2>/dev/null
done

# Standard output is for the result alone, and runs inherit the user's limit on open files.
# Java 8 must accept these options too, for the jar to tell it that it is too old.
set -f
# shellcheck disable=SC2086
exec "$ddmin_java" -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxRAMPercentage=50.0 -XX:-MaxFDLimit \
  -XX:+IgnoreUnrecognizedVMOptions -XX:+DisplayVMOutputToStderr -XX:+ErrorFileToStderr \
  -Xlog:disable -Xlog:all=warning:stderr "-Djava.io.tmpdir=$ddmin_temp" "-Dddmin.environment=$ddmin_lines" \
  $ddmin_compiler ${DDMIN_JAVA_OPTIONS-} -jar "${ddmin_jar:-$0}" "$@"
