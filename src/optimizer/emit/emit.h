// The last step of every translation: from a graph to words.
#pragma once

#include "optimizer/graph.h"

// The graph's blocks are in their final order, and its nodes have their slots and references. The code goes
// in the arena of the method's loader.
Code *emit_code(Graph *graph);
