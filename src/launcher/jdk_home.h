// Finding the JDK whose class library the VM will run on.
#pragma once

#include "util/arena.h"

enum { OLDEST_RELEASE = 17, NEWEST_KNOWN_RELEASE = 25 };

typedef struct {
    const char *path;    // canonical: the value of java.home
    const char *version; // "17.0.21"
    int release;         // 17
} JdkHome;

// Tries `chosen` (from --java-home; if it is given, nothing else), JAVA_HOME, a class library packed with
// minijvm, the javac or java on PATH, and the usual folders. An older JDK is passed over. On false, `*error`
// says what to do.
bool jdk_home_find(Arena *arena, const char *chosen, JdkHome *home, const char **error);
// The oldest installed JDK of at least this release.
bool jdk_home_find_release(Arena *arena, int release, JdkHome *home);
