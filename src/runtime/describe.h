// Classes, members and loaders as java's error messages name them. The results are symbols' text or lie in
// `arena`. Nothing here collects.
//
//     SCRATCH_ARENA(scratch);
//     return throw_new(thread, "java/lang/NoSuchMethodError", "'%s'", describe_method(&scratch, method));
#pragma once

#include "runtime/class.h"

// A scratch arena that is released at the end of the enclosing block.
#define SCRATCH_ARENA(name) __attribute__((cleanup(arena_release), unused)) Arena name = {.scratch = true}

// What Class.getName gives: java.lang.String, [Ljava.lang.String;, Main$$Lambda/0x0000000060001000.
const char *describe_class(Arena *arena, const Class *class);
// A name with dots for its slashes.
const char *describe_name(Arena *arena, Symbol name);
// The type at the start of `descriptor` as source code has it: int[], java.lang.String.
const char *describe_type(Arena *arena, const char *descriptor);
// void Main.main(java.lang.String[]). With a NULL class the name stands alone.
const char *describe_signature(Arena *arena, const Class *class, Symbol name, Symbol descriptor);
const char *describe_method(Arena *arena, const Method *method);
// As modified UTF-8.
const char *describe_string(Arena *arena, Ref string);
// class, abstract class or interface
const char *describe_kind(const Class *class);
// 'app', or Plugin$Loader @1b6d3586.
const char *describe_loader(Arena *arena, const ClassLoader *loader);
// A is in unnamed module of loader 'app'
const char *describe_home(Arena *arena, const Class *class);
// The same, followed for a loader of the program's by: , parent loader 'app'
const char *describe_home_and_parent(Arena *arena, const Class *class);
// A and B are in module java.base of loader 'bootstrap'
const char *describe_homes(Arena *arena, const Class *first, const Class *second);
