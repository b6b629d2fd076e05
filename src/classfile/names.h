// Which names and descriptors are well formed (JVMS 4.2, 4.3, 4.4.7). Before version 49 a name had to be a
// Java identifier, so the answer depends on the class file's major version.
#pragma once

#include "classfile/constant_pool.h"

enum { MAX_ARRAY_DIMENSIONS = 255, MAX_ARGUMENT_SLOTS = 255 };
// This VM's own limit on a class's superclasses, and on its superinterfaces, direct or not.
enum { MAX_SUPERTYPES = 2000 };

bool is_modified_utf8(Utf8 text, int version);
// What a Class entry may hold: a binary name with slashes, or an array's descriptor.
bool is_class_name(Utf8 text, int version);
bool is_field_name(Utf8 text, int version);
bool is_method_name(Utf8 text, int version);
bool is_field_descriptor(Utf8 text, int version);
bool is_method_descriptor(Utf8 text, int version);
