#!/bin/sh
# The same exception, from the same function.
timeout 2 node input.js >out 2>said
cat said >&2
grep -A1 '^Error: Unclosed section' said | grep -q ' at parseTemplate '
