// HotSpotDiagnosticMXBean.getVMOption: those of HotSpot's flags that libraries ask for, to size objects and
// buffers, and that have a true answer here. None can be changed.
#include "native/management/management.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/collection.h"
#include "util/c_string.h"

#include <stdlib.h>

typedef struct {
    const char *name;
    char type; // 'Z' or 'J'
    int64_t value;
} Flag;

typedef LIST(Flag) FlagList;

const char *native_property(const char *key)
{
    for (size_t i = native_options.properties.count; i-- > 0;) {
        const char *rest = text_after(native_options.properties.items[i], key);
        if (rest != NULL && *rest == '=')
            return rest + 1;
    }
    return "";
}

static FlagList list_flags(Thread *thread, Arena *arena)
{
    const Flag flags[] = {
        {"ActiveProcessorCount", 'J', native_options.processors > 0 ? native_options.processors : -1},
        {"CompactStrings", 'Z', true},
        {"DisableExplicitGC", 'Z', collection_options.ignores_requests},
        {"ExitOnOutOfMemoryError", 'Z', collection_options.exits},
        {"HeapDumpOnOutOfMemoryError", 'Z', collection_options.examine != NULL},
        {"MaxDirectMemorySize", 'J', strtoll(native_property("sun.nio.MaxDirectMemorySize"), NULL, 10)},
        {"MaxHeapSize", 'J', (int64_t)heap_usage().limit},
        {"MaxJavaStackTraceDepth", 'J', stack_trace_depth != SIZE_MAX ? (int64_t)stack_trace_depth : 0},
        {"ObjectAlignmentInBytes", 'J', 8},
        {"ThreadStackSize", 'J', (int64_t)thread->stack_size >> 10},
        {"UseCompactObjectHeaders", 'Z', true}, // a header takes eight bytes
        {"UseCompressedClassPointers", 'Z', true},
        {"UseCompressedOops", 'Z', true},
        {"UseG1GC", 'Z', false},
        {"UseParallelGC", 'Z', false},
        {"UseSerialGC", 'Z', false},
        {"UseZGC", 'Z', false},
    };
    return (FlagList){arena_copy(arena, flags, sizeof flags), COUNT_OF(flags), 0};
}

static Ref new_flag(Thread *thread, const Flag *flag)
{
    HANDLE_SCOPE(thread);
    Slot value, origin;
    Ref origin_name = string_from_text(thread, "ERGONOMIC");
    if (origin_name == 0 || !call_static(thread, JDK_FLAG_ORIGIN, &origin, origin_name))
        return 0;
    Handle kept_origin = handle_new(thread, origin.ref);
    Handle name = handle_new(thread, string_from_text(thread, flag->name));
    if (*name == 0 || !(flag->type == 'Z' ? call_static(thread, "java/lang/Boolean", "valueOf",
                                                        "(Z)Ljava/lang/Boolean;", &value, (int)flag->value)
                                          : call_static(thread, "java/lang/Long", "valueOf",
                                                        "(J)Ljava/lang/Long;", &value, flag->value)))
        return 0;
    return call_new(thread, JDK_NEW_FLAG, *name, value.ref, false, true, *kept_origin);
}

// (String[] one name, or null for all; Flag[] results; int room)
static Slot get_flags(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    const char *name =
        args[0].ref != 0 ? describe_string(&scratch, ARRAY_ELEMENTS(Ref, args[0].ref)[0]) : NULL;
    FlagList flags = list_flags(thread, &scratch);
    int32_t count = 0;
    for (size_t i = 0; i < flags.count && count < args[2].i && thread->exception == 0; i++) {
        if (name == NULL || text_equals(name, flags.items[i].name)) {
            Ref flag = new_flag(thread, &flags.items[i]);
            array_set_ref(args[1].ref, count++, flag);
        }
    }
    return int_result(count);
}

static Slot count_flags(Thread *thread, Slot *args UNUSED)
{
    SCRATCH_ARENA(scratch);
    return int_result((int32_t)list_flags(thread, &scratch).count);
}

NATIVES(flags, "com/sun/management/internal/Flag", {"initialize", NULL, .function = native_nothing},
        {"getInternalFlagCount", NULL, .function = count_flags},
        {"getFlags", "([Ljava/lang/String;[Lcom/sun/management/internal/Flag;I)I", .function = get_flags});
