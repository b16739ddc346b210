#!/bin/sh
# Exits 0 while the toy compiler dies of a division by zero.
sh "$(dirname "$0")/toycc" "$1" 2>&1 | grep -q 'divi.* by'
