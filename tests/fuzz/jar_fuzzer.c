// Any bytes are opened as a jar, and every member is read.
#include "fuzz.h"

#include "archive/jar.h"
#include "util/basics.h"

#include <sys/mman.h>
#include <unistd.h>

enum { MOST_MEMBERS = 16 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    int descriptor = memfd_create("jar", 0);
    if (write(descriptor, bytes, length) != (ssize_t)length)
        fatal("cannot write the input");
    Arena arena = {.scratch = true};
    const char *error;
    Jar *jar = jar_open(&arena, arena_format(&arena, "/proc/self/fd/%d", descriptor), &error);
    if (jar != NULL) {
        manifest_value(jar_manifest(jar), "p/", "Sealed");
        for (size_t member = 0; member < jar_member_count(jar) && member < MOST_MEMBERS; member++)
            jar_read(jar, &arena, jar_member_name(jar, &arena, member), 17);
        jar_close(jar);
    }
    arena_release(&arena);
    close(descriptor);
    return 0;
}
