# shellcheck shell=sh
# Arguments: MARK PATH...  Input: "+ SESSION", "c CLIENT" and "- EITHER" lines, until ddmin ends.
# Then it kills the sessions still open and every process marked as ours, and removes the paths.
trap '' HUP INT QUIT TERM
mark=$1
shift

open=' ' clients=' '
while read -r sign session; do
  case $sign in
    +) open="$open$session " ;;
    c) clients="$clients$session " ;;
    -)
      case $open in *" $session "*) open="${open%% "$session" *} ${open#* "$session" }" ;; esac
      case $clients in *" $session "*) clients="${clients%% "$session" *} ${clients#* "$session" }" ;; esac
      ;;
  esac
done

survivors() {
  grep -lF -e "$mark" /proc/[0-9]*/environ | cut -d/ -f3
  for session in $open; do
    grep -lE "\) [^Z] [0-9]+ [0-9]+ $session " /proc/[0-9]*/stat | cut -d/ -f3
  done
}

for session in $open; do kill -s KILL -- "-$session"; done
for _ in 1 2 3 4 5; do
  pids=$(survivors)
  [ -n "$pids" ] || break
  for pid in $pids; do kill -s KILL "$pid"; done
done

for path; do
  rm -rf "$path" || { chmod -R u+rwx "$path"; rm -rf "$path"; }
done

# A client ends by itself once its worker has cleaned up, unless it is still waiting for one.
for _ in 1 2 3; do
  waiting=
  for pid in $clients; do kill -s 0 "$pid" && waiting="$waiting $pid"; done
  clients=$waiting
  [ -z "$clients" ] || sleep 1
done
for pid in $clients; do kill -s TERM "$pid"; done
