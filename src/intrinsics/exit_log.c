// From JDK 21 on, System.exit logs a message at level DEBUG. Finding out that nobody listens takes the
// library several times as long as a short program runs, so the VM checks the few ways in which somebody
// could.
#include "intrinsics/property.h"
#include "loader/loader.h"
#include "native/native.h"
#include "runtime/describe.h"

static bool logging_is_in_use(void)
{
    return table_get(&bootstrap_loader.classes, symbol_of("java/util/logging/LogManager")) != NULL ||
           table_get(&bootstrap_loader.classes, symbol_of("jdk/internal/logger/BootstrapLogger")) != NULL;
}

static bool logging_is_configured(Thread *thread)
{
    static const char *const keys[] = {"java.util.logging.config.class", "java.util.logging.config.file",
                                       "jdk.system.logger.level"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (property_is_set(thread, keys[i]) || thread->exception != 0)
            return true;
    }
    return false;
}

// The VM searches the class path itself only in a run with no modules or system class loader of the user's.
static bool may_have_provider(void)
{
    SCRATCH_ARENA(scratch);
    const ClassPathEntry *entry = NULL;
    if (loader_options.class_path != NULL)
        class_path_read(loader_options.class_path, &scratch,
                        "META-INF/services/java.lang.System$LoggerFinder", &entry);
    return loader_options.class_path == NULL || entry != NULL;
}

static Slot log_exit(Thread *thread, Slot *args UNUSED)
{
    bool may_be_heard = logging_is_in_use() || logging_is_configured(thread) || may_have_provider();
    thread->exception = 0; // nothing may stop the exit
    return may_be_heard ? native_decline(thread) : NO_RESULT;
}

NATIVES(exit_log, "java/lang/Shutdown", {"logRuntimeExit", "(I)V", .override = log_exit});
