// What a reference that resolves to nothing was probably meant to name. Results are in `arena`, and are
// spelled as an assembler takes them. They are NULL if nothing is near.
#pragma once

#include "tools/inspect/check/library.h"
#include "util/list.h"

typedef LIST(const KnownClass *) KnownClasses;

// "Sum.twice(I)I", or "private Sum.total:I"
const char *nearest_describe(Arena *arena, const KnownClass *owner, const MemberInfo *member);
// `types` are the class that was named, and its supertypes.
const char *nearest_member(Arena *arena, KnownClasses types, MemberRef wanted);
const char *nearest_class(ClassLibrary *library, Arena *arena, Symbol name);
