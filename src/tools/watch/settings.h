// What the options for watching ask for, once they have been checked.
#pragma once

#include "runtime/class.h"
#include "tools/watch/watch.h"

enum { DEFAULT_LAST_STEP = 100000, STATUS_MAX_STEPS = 124 };

// How much the views show: each bytecode, each source line, or only calls and returns.
typedef enum { DETAIL_BYTECODES, DETAIL_LINES, DETAIL_CALLS } Detail;

typedef struct {
    WatchOptions options;
    const char *program;
    const char *class_path;
    int64_t first_step, last_step; // those that the trace records
    int64_t max_steps;             // INT64_MAX if there is no limit
    int64_t quantum;               // 0 if threads run freely
    Detail detail;
} WatchSettings;

extern WatchSettings watch_settings;

// Fills watch_settings. On false it has said why.
bool settings_read(const WatchOptions *options, const char *program, const char *class_path);

// False for the JDK's classes, and for those that the VM or the JDK generates.
bool settings_is_users(const Class *class);
// Whether the method is watched: by --only, or else as the user's.
bool settings_select(const Method *method);
