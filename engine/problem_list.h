/* Every problem. Each NAME needs a NAME_problem in engine/NAME/ and a NAME_solvers in
 * variants/NAME/, or the build does not link. docs/contributing.md adds one. */
#pragma once

#define PROBLEMS(PROBLEM) PROBLEM(trees) PROBLEM(firestorm) PROBLEM(tanks)
