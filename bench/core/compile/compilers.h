/* The `compile` of each language but C and C++. */
#pragma once

#include "bench/core/compile/language.h"

bool compile_python(Compilation *compilation, GError **error);
bool compile_javascript(Compilation *compilation, GError **error);
bool compile_java(Compilation *compilation, GError **error);
bool compile_kotlin(Compilation *compilation, GError **error);
bool compile_rust(Compilation *compilation, GError **error);
bool compile_go(Compilation *compilation, GError **error);
