/* The `build` of each language but C and C++. */
#pragma once

#include "bench/compile/language.h"

bool build_python(Compilation *compilation, GError **error);
bool build_javascript(Compilation *compilation, GError **error);
bool build_java(Compilation *compilation, GError **error);
bool build_kotlin(Compilation *compilation, GError **error);
bool build_rust(Compilation *compilation, GError **error);
bool build_go(Compilation *compilation, GError **error);
