if [ "$(cat "$1" | grep -cxE '7|20|33')" = 3 ]; then echo all three; exit 3; fi
