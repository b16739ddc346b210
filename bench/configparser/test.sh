#!/bin/sh
# The same exception, from the same function.
timeout 2 /usr/bin/python3.11 -I -S input.py >out 2>said
cat said >&2
grep '^  File' said | tail -1 | grep -q ', in _interpolate_some$' && tail -1 said | grep -q '^InterpolationDepthError'
