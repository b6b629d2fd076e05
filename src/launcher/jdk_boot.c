// Initialises java.base in the order that HotSpot does, and reports a boot that fails.
#include "launcher/jdk_boot.h"

#include "launcher/messages.h"
#include "loader/loader.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/thread_list.h"

#include <unistd.h>

static bool initialize_all(Thread *thread, const char *const *names)
{
    for (; *names != NULL; names++) {
        if (call_class(thread, *names) == NULL)
            return false;
    }
    return true;
}

#define INITIALIZE(thread, ...) initialize_all(thread, (const char *const[]){__VA_ARGS__, NULL})

// The class's own initialiser writes only placeholders.
static bool set_unsafe_constants(Thread *thread)
{
    const Class *class = call_class(thread, JDK_UNSAFE_CONSTANTS);
    if (class == NULL)
        return false;
    Ref statics = class->mirror;
    OBJECT_FIELD(int32_t, statics, jdk.unsafe_constants_address_size) = sizeof(void *);
    OBJECT_FIELD(int32_t, statics, jdk.unsafe_constants_page_size) = getpagesize();
    OBJECT_FIELD(bool, statics, jdk.unsafe_constants_big_endian) = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    OBJECT_FIELD(bool, statics, jdk.unsafe_constants_unaligned_access) = true;
    return true;
}

static bool boot_base_classes(Thread *thread)
{
    return INITIALIZE(thread, "java/lang/String", "java/lang/System", "java/lang/Class") &&
           set_unsafe_constants(thread) && thread_create_main_object(thread) && exceptions_prepare(thread) &&
           INITIALIZE(thread, "java/lang/Module", "java/lang/reflect/Method", "java/lang/ref/Finalizer") &&
           call_static(thread, JDK_INIT_PHASE_1, NULL) &&
           // So that throwing one of these with little stack left cannot leave its class erroneous.
           INITIALIZE(thread, "java/lang/NullPointerException", "java/lang/ClassCastException",
                      "java/lang/ArrayStoreException", "java/lang/ArithmeticException",
                      "java/lang/ArrayIndexOutOfBoundsException", "java/lang/IllegalMonitorStateException",
                      "java/lang/IllegalArgumentException", "java/lang/invoke/MethodHandle",
                      "java/lang/invoke/MemberName", "java/lang/invoke/MethodHandleNatives");
}

bool jdk_boot_base(Thread *thread, const Options *options)
{
    jdk.class_version = (uint16_t)JAVA_VERSION(options->jdk.release);
    jdk.preview = options->preview;
    loader_load_well_known(thread);
    Slot status;
    return boot_base_classes(thread) && call_static(thread, JDK_INIT_PHASE_2, &status, false, false) &&
           status.i == 0;
}

bool jdk_boot_application(Thread *thread)
{
    // The VM learns of a loader when it is first used. In a runtime with few modules that has not happened
    // yet.
    Slot loader;
    if (!call_static(thread, JDK_APPLICATION_LOADER, &loader))
        return false;
    loader_of_object(loader.ref);
    return call_static(thread, JDK_INIT_PHASE_3, NULL);
}

static void print_throwable(const char *heading, Ref throwable)
{
    SCRATCH_ARENA(scratch);
    Ref message = object_get_ref(throwable, jdk.throwable_message);
    remark("%s%s%s%s", heading, describe_class(&scratch, object_class(throwable)), message != 0 ? ": " : "",
           message != 0 ? describe_string(&scratch, message) : "");
    Ref backtrace = object_get_ref(throwable, jdk.throwable_backtrace);
    size_t count = 0;
    const TraceFrame *frames = backtrace != 0 ? stack_trace_frames(backtrace, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        Buffer line = {0};
        stack_trace_format_frame(&line, widen(frames[i].method), frames[i].bci);
        remark("    at %s", buffer_text(&line));
        buffer_free(&line);
    }
}

// It runs no Java code, as System.err may not exist yet.
void jdk_boot_report_failure(Thread *thread)
{
    if (thread->exception == 0)
        return;
    remark("Error occurred during initialization of VM");
    const char *heading = "";
    for (Ref throwable = exception_take(thread); throwable != 0; heading = "Caused by: ") {
        print_throwable(heading, throwable);
        Ref cause = object_get_ref(throwable, jdk.throwable_cause);
        throwable = cause != throwable ? cause : 0;
    }
}
