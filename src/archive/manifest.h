// A jar's manifest: sections of "Name: value" lines, wrapped at 72 bytes.
#pragma once

#include "util/arena.h"

typedef struct ManifestAttribute {
    const struct ManifestAttribute *earlier;
    const char *section; // the value of its section's "Name", or NULL in the main section
    const char *name;
    const char *value;
} ManifestAttribute;

// A zeroed Manifest is an empty one.
typedef struct {
    const ManifestAttribute *main;   // last first
    const ManifestAttribute *others; // NULL if there is only the main section
    bool malformed;                  // java would refuse it; what came before the fault is kept
    bool is_unusual;                 // java warns of it, or reads it in more than one way
} Manifest;

Manifest manifest_parse(Arena *arena, const char *text, size_t length);
// NULL if absent, or if the manifest is NULL. `section` is NULL for the main one, or such as "com/example/".
const char *manifest_value(const Manifest *manifest, const char *section, const char *name);
