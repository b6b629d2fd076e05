// The least and the most that an int can be. With them a cast, a mask or a test is often seen to be needless.
#pragma once

#include "optimizer/graph.h"

#include <sys/param.h>

// Of the type with this descriptor letter.
Bounds bounds_of_type(char type);
// Of what an operation gives, from the bounds of its inputs. They hold wherever the operation is moved.
Bounds bounds_of_result(const Node *node);
// Whether the operation gives its first input back, if that is within `input`.
bool bounds_make_needless(const Node *node, Bounds input);

// Narrows the bounds of a test's operands to the values for which the test `holds`, or does not. Returns
// false if there are none. The test is if_zero, if_ieq or if_ilt.
bool bounds_narrow(Operation test, bool holds, Bounds *a, Bounds *b);

static inline Bounds bounds_union(Bounds first, Bounds second)
{
    return (Bounds){MIN(first.least, second.least), MAX(first.most, second.most)};
}

static inline bool bounds_within(Bounds inner, Bounds outer)
{
    return inner.least >= outer.least && inner.most <= outer.most;
}
