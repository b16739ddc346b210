if [ "$(cat "$1" | grep -cxE '7|20|33')" = 3 ]; then echo "error: all three" >&2; exit 1; fi
