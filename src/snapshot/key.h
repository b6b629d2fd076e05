// All that a neutral boot depends on. A snapshot serves only runs with the very same key.
#pragma once

#include "util/string_list.h"

#include <stdint.h>

enum { KEY_CAPACITY = 3072 };

typedef struct {
    uint32_t length;
    // The bytes up to here tell apart the snapshots that a user may want side by side, and give the file its
    // name. A change in the rest makes that file stale.
    uint32_t name_length;
    char bytes[KEY_CAPACITY];
} SnapshotKey;

// False if some part cannot be found out, or it does not fit.
bool key_make(SnapshotKey *key, const char *java_home, const char *variant, const StringList *properties);
// A number that the runs of one program on this minijvm share, whatever their arguments. It only chooses
// files.
uint32_t key_of_program(const char *java_home, const char *class_path, const char *command);
// A hash of what tells one build of minijvm from another in the same place. 0 if unknown.
uint64_t key_of_build(void);
bool key_equals(const SnapshotKey *key, const SnapshotKey *other);
