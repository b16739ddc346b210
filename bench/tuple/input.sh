#!/bin/sh
# libstdc++'s <tuple>, preprocessed, and a driver that asks for a type which the tuple has twice.
g++-12 -std=c++17 -E -P -x c++ - >input.cpp <<'END'
#include <tuple>
struct Reading { int sensor; double value; };
std::tuple<int, Reading, int> sample(int id) { return {id, Reading{id, 0.5}, 3}; }
int channel() { return std::get<int>(sample(7)); }
END
