// Jars: zip files, stored or deflated, zip64 or not, with anything in front. A Jar and all it returns, apart
// from Contents, lie in the arena that it was opened with. Any thread may use it.
#pragma once

#include "archive/contents.h"
#include "archive/manifest.h"

typedef struct Jar Jar;

// Reads the directory and the manifest. On NULL, `*error` says why.
Jar *jar_open(Arena *arena, const char *path, const char **error);
void jar_close(Jar *jar);

// `name` is in standard UTF-8, such as "p/Main.class". A multi-release jar gives the newest version that is
// no later than `release`; 0 asks for exactly that name.
Contents jar_read(const Jar *jar, Arena *arena, const char *name, int release);
bool jar_has(const Jar *jar, const char *name, int release);

// Members in the order of the directory. The name is in `arena`.
size_t jar_member_count(const Jar *jar);
const char *jar_member_name(const Jar *jar, Arena *arena, size_t member);
Contents jar_read_member(const Jar *jar, Arena *arena, size_t member);

// NULL if it has none.
const Manifest *jar_manifest(const Jar *jar);
// Whether it holds a signature file. Nothing here checks signatures: the JDK's loader must read such a jar.
bool jar_is_signed(const Jar *jar);
// Whether java might read it otherwise than this module does, or refuse it.
bool jar_is_unusual(const Jar *jar, int release);
