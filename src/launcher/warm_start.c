// Decides whether a run starts from a snapshot, and makes one if there is none yet.
#include "launcher/warm_start.h"

#if MINIJVM_SNAPSHOT

#include "launcher/jdk_boot.h"
#include "launcher/messages.h"
#include "launcher/tools.h"
#include "loader/loader.h"
#include "native/native.h"
#include "snapshot/code_list.h"
#include "snapshot/key.h"
#include "snapshot/read_ahead.h"
#include "snapshot/reading_list.h"
#include "snapshot/snapshot.h"
#include "snapshot/verdict_file.h"
#include "util/c_string.h"

#include <errno.h>

enum { SMALLEST_HEAP_FOR_SNAPSHOT = 4 << 20 };

static SnapshotStatus status;
static const char *code_list_file;
static uint32_t program;
static bool has_reading_list;

bool warm_start_is_ordinary(UNUSED const Options *options)
{
    return !snapshot_is_ruled_out_by(&native_options.properties);
}

// Such a rule reaches classes that a snapshot holds initialised.
static bool asserts_in_the_jdk(const Options *options)
{
    static const char *const roots[] = {"java.", "jdk.", "sun."};
    for (size_t i = 0; i < options->assertions.count; i++) {
        for (size_t root = 0; root < COUNT_OF(roots); root++) {
            if (text_starts_with(options->assertions.items[i] + 1, roots[root]))
                return true;
        }
    }
    return options->system_assertions;
}

// Whether the boot itself is to be seen or counted.
static bool watches_the_boot(const Options *options)
{
    return options->verbose_class || options->heap.verbose || options->count_file != NULL ||
           tools_need_fresh_boot();
}

static SnapshotStatus open_snapshot(Options *options)
{
    if (code_list_file != NULL)
        return SNAPSHOT_WANTED;
    if (options->no_snapshot || watches_the_boot(options) || asserts_in_the_jdk(options) ||
        heap_usage().limit < SMALLEST_HEAP_FOR_SNAPSHOT)
        return SNAPSHOT_UNAVAILABLE;
    const char *variant =
        arena_format(&options->arena, "plain %d, hot %u, preview %d, agents %d", options->plain,
                     options->hot_threshold, options->preview, options->agents.count > 0);
    return snapshot_open(options->jdk.path, variant, &native_options.properties, has_reading_list);
}

// A run without a snapshot loads hundreds more of the JDK's classes, so it keeps a list of its own.
static uint32_t list_key(bool has_snapshot)
{
    return program + has_snapshot;
}

void warm_start_choose_program(const Options *options, bool is_ordinary)
{
    if (options->no_snapshot)
        return;
    program = key_of_program(options->jdk.path, options->class_path, options->command);
    verdict_file_choose(program);
    has_reading_list = reading_list_open(list_key(is_ordinary));
}

bool warm_start_open(Options *options)
{
    code_list_file = options->code_list_file;
    status = open_snapshot(options);
    return status != SNAPSHOT_UNAVAILABLE;
}

static bool make_snapshot(Thread *thread, Options *options)
{
    // A later run then finds each method's bytecode beside its class, and touches no page of the JDK's image.
    loader_options.maps_classes = false;
    StringList own = native_options.properties;
    native_options.properties = snapshot_neutral_properties(&options->arena, &own);
    bool booted = jdk_boot_base(thread, options) && jdk_boot_application(thread) && snapshot_rehearse(thread);
    native_options.properties = own;
    if (booted && code_list_file != NULL)
        code_list_begin();
    else if (booted)
        snapshot_save(thread, options->agents.count == 0); // an agent must see those classes being loaded
    return booted;
}

bool warm_start_boot(Thread *thread, Options *options)
{
    return (status == SNAPSHOT_RESTORED || make_snapshot(thread, options)) &&
           snapshot_adapt(thread, &native_options.properties);
}

Foresight warm_start_take_shortcuts(const Options *options)
{
    if (!options->no_snapshot)
        read_ahead_start(options->jdk.release, has_reading_list);
    Foresight foresight = {.spare_work = has_reading_list ? read_ahead_step : NULL};
    foresight.forecast = reading_list_notes(&foresight.forecast_size);
    return foresight;
}

void warm_start_finish(void)
{
    verdict_file_save();
    size_t size;
    const void *forecast = tiers_forecast(&size);
    reading_list_save(list_key(status != SNAPSHOT_UNAVAILABLE), forecast, size);
    if (code_list_file != NULL && !code_list_write(code_list_file))
        complain("Error: cannot write %s: %s", code_list_file, strerror(errno));
}

#else

bool warm_start_is_ordinary(const Options *options)
{
    return options->properties.count == 0 && options->module_properties.count == 0 &&
           options->boot_class_path == NULL;
}

bool warm_start_open(UNUSED Options *options)
{
    return false;
}

bool warm_start_boot(UNUSED Thread *thread, UNUSED Options *options)
{
    return false;
}

void warm_start_choose_program(UNUSED const Options *options, UNUSED bool is_ordinary)
{
}

Foresight warm_start_take_shortcuts(UNUSED const Options *options)
{
    return (Foresight){0};
}

void warm_start_finish(void)
{
}

#endif
