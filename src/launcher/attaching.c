// Hands its options to src/attach, or refuses them in a build that lacks it.
#include "launcher/attaching.h"

#if MINIJVM_ATTACH

bool attaching_prepare(const Options *options)
{
    attach_prepare(&options->attach);
    return true;
}

bool attaching_start(Thread *thread)
{
    return attach_start_management(thread);
}

void attaching_finish(void)
{
    attach_finish();
}

#else

#include "launcher/messages.h"
#include "util/c_string.h"

bool attaching_prepare(const Options *options)
{
    const char *wanted = options->attach.dumps_heap ? "-XX:+HeapDumpOnOutOfMemoryError" : NULL;
    for (size_t i = 0; i < options->properties.count; i++) {
        if (text_starts_with(options->properties.items[i], "com.sun.management"))
            wanted = options->properties.items[i];
    }
    return wanted == NULL ||
           complain("Error: %s: this minijvm was built without attaching (-DMINIJVM_ATTACH=OFF)", wanted);
}

bool attaching_start(UNUSED Thread *thread)
{
    return true;
}

void attaching_finish(void)
{
}

#endif
