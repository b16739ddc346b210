# shellcheck shell=sh
# What a worker runs. It comes on standard input, and then orders do: each is a line that calls one
# of these functions. A reply is the token and a line, anywhere amid the output of a command.
# The end of the input, however it comes, kills what was started and removes the files.

say() { printf '%s%s\n' "$token" "$*"; }

# serve TOKEN
serve() {
  token=$1 home='' count=0
  # shellcheck disable=SC2034 # Orders use it.
  nl='
'
  exec 3<&0 4>&1 </dev/null
  trap finish HUP INT PIPE TERM
  # shellcheck disable=SC3045
  ulimit -S -c 0
  setsid=$(command -v setsid)
  say hello "$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)" "${SLURMD_NODENAME-}"
  while IFS= read -r order <&3; do
    eval "$order" || finish
  done
  finish
}

finish() {
  trap '' HUP INT PIPE TERM
  if [ -n "$home" ]; then
    rm -f "$home/alive"
    clear_session
    purge "DDMIN_RUN=$id\." environ
    remove "$home"
  fi
  exit 0
}

remove() {
  rm -rf "$@" 2>/dev/null || { chmod -R u+rwx "$@"; rm -rf "$@"; } 2>/dev/null || :
}

# settle ID SECONDS: makes this shell's directory.
settle() {
  id=$1
  for place in "${TMPDIR:-/tmp}" /tmp; do
    if [ -d "$place" ] && cd -P "$place" && mkdir -m 700 "ddmin-worker-$id"; then
      home=${PWD%/}/ddmin-worker-$id
      true >"$home/pid" && true >"$home/alive" && (pulse "$2" &) && say home "$home"
      return
    fi
  done
  return 1
}

# pulse SECONDS: tells a worker that is busy from one that is frozen or cut off.
pulse() {
  exec 3<&- 4>&- 2>/dev/null
  export DDMIN_RUN="$id.pulse"
  true >"$home/pulse"
  sweep >/dev/null &
  while [ -e "$home/alive" ] && sleep "$1" >/dev/null && kill -0 $$; do
    true >"$home/pulse"
    say pulse
  done
}

# Removes the directories of shells that were killed. It goes by their last pulse, and not by a
# process id, since several machines may share this place.
sweep() {
  find ./ddmin-worker-*/pulse -prune -user "$(id -u)" -mtime +0 | while IFS= read -r stale; do
    case $stale in ./ddmin-worker-*/pulse) [ -L "${stale%/*}" ] || remove "${stale%/*}" ;; esac
  done
}

# receive BYTES DIRECTORY: a tar archive follows. Nothing follows that until the reply, because
# some heads read more than they copy.
receive() {
  head -c "$1" <&3 >"$home/archive.tar" && (cd "$2" && LC_ALL=C exec tar -xpf "$home/archive.tar") &&
    true >"$home/archive.tar" && say received
}

# ask COMMAND...
ask() {
  if "$@" 2>/dev/null; then say answer yes; else say answer no; fi
}

# run DEPOT DIRECTORY TEMP INPUT WORD...: DEPOT is the home of the shell that holds the oracle's
# files. If that has gone meanwhile, what the command did says nothing of the candidate.
run() {
  depot=$1 count=$((count + 1))
  shift
  guard <&3 >/dev/null 2>&1 4>&- &
  say begin >&2
  say begin
  # Pipes of its own keep what a command leaves behind out of the next one's output.
  { attend "$@" 5>&1 >&6 6>&- | copy >&2; } 6>&1 | copy
  [ -e "$depot/alive" ] || { echo "its copy of the oracle's files has gone" >&2 && return 1; }
  say end >&2
  say end
  wait
}

# Takes the orders while a command runs. It is the guard that is in the background, since there
# a command would be deaf to INT and QUIT.
guard() {
  trap finish HUP TERM
  while IFS= read -r order; do
    [ "$order" != over ] || return 0
    eval "$order"
  done
  kill -s TERM $$
  finish
}

copy() {
  export DDMIN_RUN="$id.$count.copy"
  exec cat 3<&- 4>&-
}

attend() {
  {
    # shellcheck disable=SC2016
    DDMIN_RUN=$id.$count.command TMPDIR=$2 ${setsid:+"$setsid"} /bin/sh -c '
      cd "$2" && echo $$ >"$1" || exit
      [ ! -e "$4" ] || exec <"$4"
      shift 4
      command -v "$1" >/dev/null || [ -e "$1" ] ||
        { printf "%s: not found on this worker\n" "$1" >&5 && exit 127; }
      exec "$@" 2>&5 5>&-' sh "$home/pid" "$@" 3<&- 4>&-
    status=$?
  } 2>"$home/remarks"
  if [ ! -s "$home/pid" ]; then
    say exit unstarted "$(head -n 1 "$home/remarks")"
  elif [ $status -gt 128 ] && [ -s "$home/remarks" ]; then
    # A shell remarks on a death by a signal, and not on an exit with the same status.
    say exit signal $((status - 128)) "$(kill -l $status)"
  else
    say exit status $status
  fi >&4
  clear_session
  true >"$home/pid"
}

# Kills the command that is running, with its process group or else its descendants.
halt() {
  read -r pid <"$home/pid" || return 1
  if [ -n "$setsid" ]; then
    kill -s KILL -- "-$pid"
  else
    # shellcheck disable=SC2046
    kill -s KILL $(ps -A -o pid= -o ppid= | awk -v top="$pid" '
      { parent[$1] = $2 }
      END {
        for (p in parent) {
          for (q = p; q != top && q > 1 && (q in parent); ) q = parent[q]
          if (q == top) print p
        }
      }')
  fi
  return 0
} 2>/dev/null

clear_session() { halt && purge "\) [^Z] [0-9]+ [0-9]+ $pid " stat; }

# release command|copy: kills what still holds the pipes of a command that has ended.
release() { purge "DDMIN_RUN=$id\.$count\.$1" environ; }

# purge PATTERN FILE: kills each process for which Linux shows the pattern in that file.
purge() {
  for _ in 1 2 3 4 5; do
    found=$(LC_ALL=C grep -lsE -e "$1" /proc/[0-9]*/"$2")
    [ -n "$found" ] || break
    for path in $found; do
      path=${path#/proc/}
      kill -s KILL "${path%/*}"
    done
  done
} 2>/dev/null
