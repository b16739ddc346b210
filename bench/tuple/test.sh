#!/bin/sh
# The first error is the assertion about the duplicate type, in an instance of a template.
LC_ALL=C g++-12 -std=c++17 -fsyntax-only -w -fmax-errors=1 input.cpp 2>said
cat said >&2
grep -q 'In instantiation of' said && grep -q 'static assertion failed: the type T in std::get<T>' said
