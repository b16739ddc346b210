#!/bin/bash
set -eu
usage() { echo "usage: $0 start|stop" >&2; }

for service in web db; do
  case "$1" in
    start)
      read -r name port <<<"$(grep "$service" ports.txt)"
      echo "starting $name on $port"
      ;;
    *) usage ;;
  esac
done
