// Plugs the part into the VM's signals and collector, and owns the files by which tools find this process.
#include "attach/attach.h"

#include "archive/folder.h"
#include "attach/commands.h"
#include "attach/heap_dump.h"
#include "attach/listener.h"
#include "attach/listing.h"
#include "native/native.h"
#include "runtime/describe.h"
#include "runtime/threads/collection.h"
#include "runtime/threads/signals.h"
#include "util/c_string.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static AttachOptions options;

// Keeps a file from being made after attach_finish has looked for it.
static pthread_mutex_t files_lock = PTHREAD_MUTEX_INITIALIZER;

static bool take_quit(void)
{
    pthread_mutex_lock(&files_lock);
    bool taken = !options.is_disabled && listener_is_wanted() && listener_start(options.load_agent);
    pthread_mutex_unlock(&files_lock);
    return taken;
}

// With -Xrs, the SIGQUIT by which a tool asks for the listener would end the process.
static void settle(void)
{
    pthread_mutex_lock(&files_lock);
    listener_remove_stale_socket();
    if (signals_are_reduced && !options.is_disabled)
        listener_start(options.load_agent);
    if (!options.is_unlisted)
        listing_publish(!options.is_disabled);
    pthread_mutex_unlock(&files_lock);
}

static void dump_full_heap(Thread *thread, const char *message)
{
    SCRATCH_ARENA(scratch);
    const char *path = arena_format(&scratch, "java_pid%d.hprof", getpid());
    if (options.dump_path != NULL)
        path =
            is_folder(options.dump_path) ? path_join(&scratch, options.dump_path, path) : options.dump_path;
    (void)fprintf(stderr, "java.lang.OutOfMemoryError: %s\nDumping heap to %s ...\n", message, path);
    if (!heap_dump(thread, path, false))
        (void)fprintf(stderr, "Unable to create %s: %s\n", path, strerror(errno));
}

void attach_prepare(const AttachOptions *given)
{
    options = *given;
    signal_hooks = (SignalHooks){.take_quit = take_quit, .settle = settle};
    if (options.dumps_heap)
        collection_options.examine = dump_full_heap;
}

bool attach_start_management(Thread *thread)
{
    for (size_t i = 0; i < native_options.properties.count; i++) {
        if (text_starts_with(native_options.properties.items[i], "com.sun.management"))
            return management_agent_start(thread);
    }
    return true;
}

void attach_finish(void)
{
    pthread_mutex_lock(&files_lock);
    listener_remove_socket();
    listing_withdraw();
    options.is_disabled = options.is_unlisted = true;
    pthread_mutex_unlock(&files_lock);
}
