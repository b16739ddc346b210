# shellcheck shell=sh
# Arguments: MARK PATH...  Input: "+ SESSION" and "- SESSION" lines, which end when ddmin does.
# Then it kills the sessions still open and every process marked as ours, and removes the paths.
trap '' HUP INT QUIT TERM
mark=$1
shift

open=' '
while read -r sign session; do
  case $sign in
    +) open="$open$session " ;;
    -) open="${open%% "$session" *} ${open#* "$session" }" ;;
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
