// Simplifications that need nothing but a node and its inputs.
#pragma once

#include "optimizer/build/values.h"

// Returns an existing value or a constant that `node` equals; for a test, its outcome. Otherwise returns
// NULL, and may have rewritten the node into a cheaper one.
Node *fold_node(Graph *graph, Node *node);
