#!/bin/sh
# The start of target/ddmin. The rest of that file is the jar.
java=java
[ -z "${JAVA_HOME-}" ] || [ ! -x "$JAVA_HOME/bin/java" ] || java=$JAVA_HOME/bin/java
command -v "$java" >/dev/null || { echo "ddmin: needs Java 17 or newer, on PATH or in JAVA_HOME" >&2; exit 3; }

# In the C locale Java cannot open a name with an accent. The oracle gets the user's value back.
locale=${LC_ALL-}
{ export LC_ALL=C.UTF-8; } 2>/dev/null

temp=/tmp
[ ! -d "${TMPDIR-}" ] || temp=$TMPDIR

# Java's optimising compiler costs more than it saves, unless there is much to hash and to parse.
compiler=-XX:TieredStopAtLevel=1
for word; do
  [ "$word" != -- ] || break
  if [ "$word" = - ] || [ -d "$word" ] || { [ -f "$word" ] && [ "$(wc -c <"$word")" -gt 500000 ]; }; then
    compiler=
  fi 2>/dev/null
done

# Java 8 must accept these options too, for the jar to tell it that it is too old.
set -f
# shellcheck disable=SC2086
exec "$java" -XX:+UseSerialGC -XX:-UsePerfData -XX:MaxRAMPercentage=50.0 "-Djava.io.tmpdir=$temp" \
  $compiler ${DDMIN_JAVA_OPTIONS-} "-Dddmin.LC_ALL=$locale" -jar "$0" "$@"
