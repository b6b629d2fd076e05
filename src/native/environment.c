// What the JDK asks about the VM that it runs on: properties, arguments, features and counters.
#include "loader/loader.h"
#include "native/jni/env.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "util/machine.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Where java looks, and where Debian's packages put their JNI libraries.
#define SYSTEM_LIBRARY_PATH                                                                                  \
    "/usr/java/packages/lib:/usr/lib/" MINIJVM_LIBRARY_ARCHITECTURE                                          \
    "/jni:/lib/" MINIJVM_LIBRARY_ARCHITECTURE ":/usr/lib/" MINIJVM_LIBRARY_ARCHITECTURE                      \
    ":/usr/lib/jni:/usr/lib64:/lib64:/lib:/usr/lib"

const char *native_library_path(Arena *arena)
{
    const char *chosen = getenv("LD_LIBRARY_PATH");
    return chosen != NULL ? arena_format(arena, "%s:" SYSTEM_LIBRARY_PATH, chosen) : SYSTEM_LIBRARY_PATH;
}

// As under java, -D cannot change these.
static bool describes_vm(const char *key, size_t length)
{
    static const char *const fixed[] = {"java.vm.name",
                                        "java.vm.vendor",
                                        "java.vm.version",
                                        "java.vm.specification.name",
                                        "java.vm.specification.vendor",
                                        "java.vm.specification.version"};
    for (size_t i = 0; i < COUNT_OF(fixed); i++) {
        if (utf8_equals((Utf8){key, length}, fixed[i]))
            return true;
    }
    return false;
}

StringList native_properties(Arena *arena, int release)
{
    const char *own[][2] = {
        {"java.home", native_options.java_home},
        {"sun.boot.library.path", arena_format(arena, "%s/lib", native_options.java_home)},
        {"java.library.path", native_library_path(arena)},
        {"java.class.path", ""},
        {"java.vm.name", "minijvm"},
        {"java.vm.vendor", "minijvm"},
        {"java.vm.version", MINIJVM_VERSION},
        {"java.vm.info", "interpreted mode"},
        {"java.vm.specification.name", "Java Virtual Machine Specification"},
        {"java.vm.specification.vendor", "Oracle Corporation"},
        {"java.vm.specification.version", arena_format(arena, "%d", release)},
        {"jdk.debug", "release"},
        {"sun.java.launcher", "SUN_STANDARD"},
    };
    StringList texts = {0};
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        string_list_add(&texts, arena, own[i][0]);
        string_list_add(&texts, arena, own[i][1]);
    }
    for (size_t i = 0; i < native_options.properties.count; i++) {
        const char *property = native_options.properties.items[i];
        size_t key_length = strcspn(property, "=");
        if (describes_vm(property, key_length))
            continue;
        string_list_add(&texts, arena, arena_copy_text(arena, property, key_length));
        string_list_add(&texts, arena, property + key_length + (property[key_length] == '='));
    }
    return texts;
}

static Slot vm_properties(Thread *thread, Slot *args UNUSED)
{
    SCRATCH_ARENA(scratch);
    StringList texts = native_properties(&scratch, jdk.class_version - JAVA_VERSION(0));
    return ref_result(string_array_from_texts(thread, texts.items, texts.count, string_from_text));
}

NATIVES(properties, "jdk/internal/util/SystemProps$Raw", {"vmProperties", NULL, .function = vm_properties});

Slot native_vm_arguments(Thread *thread, Slot *args UNUSED)
{
    const StringList *arguments = &native_options.vm_arguments;
    return ref_result(string_array_from_texts(thread, arguments->items, arguments->count, string_from_text));
}

NATIVES(vm, "jdk/internal/misc/VM", {"initialize", NULL, .function = native_nothing},
        {"initializeFromArchive", NULL, .function = native_nothing},
        {"getRuntimeArguments", NULL, .function = native_vm_arguments});

// The JDK's class-data sharing, which is always off.
#define OFF(name)                                                                                            \
    {                                                                                                        \
        name, NULL, .function = native_nothing                                                               \
    }
NATIVES(sharing, "jdk/internal/misc/CDS", OFF("isDumpingClassList0"), OFF("isDumpingArchive0"),
        OFF("isSharingEnabled0"), OFF("getCDSConfigStatus"), OFF("needsClassInitBarrier0"),
        OFF("getRandomSeedForDumping"), OFF("initializeFromArchive"), OFF("defineArchivedModules"),
        OFF("logLambdaFormInvoker"), {"dumpClassList", NULL, .function = native_unsupported},
        {"dumpDynamicArchive", NULL, .function = native_unsupported});

NATIVE_ANSWER(is_containerized, int_result(machine_is_rationed()))

// The JDK then reads a container's limits itself, for OperatingSystemMXBean.
NATIVES(containers, "jdk/internal/platform/CgroupMetrics",
        {"isUseContainerSupport", NULL, .function = native_true},
        {"isContainerized0", NULL, .function = is_containerized});
NATIVES(atomic_long, "java/util/concurrent/atomic/AtomicLong",
        {"VMSupportsCS8", NULL, .function = native_true});

// JDK 17 has only an early form of the linker, with other natives.
static Slot refuse_linker(Thread *thread, Slot *args UNUSED)
{
    return THROWN(throw_new(thread, "java/lang/UnsupportedOperationException",
                            "minijvm has the foreign-function linker of JDK 21 and later, and JNI"));
}

NATIVES(incubating_linker, "jdk/incubator/foreign/CLinker",
        {"getInstance", NULL, .required_override = refuse_linker});

static Slot is_preview_enabled(Thread *thread UNUSED, Slot *args UNUSED)
{
    return int_result(jdk.preview);
}

NATIVES(preview, "jdk/internal/misc/PreviewFeatures",
        {"isPreviewEnabled", NULL, .function = is_preview_enabled});

// With no vector registers to offer, the Vector API runs its own Java code.
static Slot no_lane_count(Thread *thread UNUSED, Slot *args UNUSED)
{
    return int_result(-1);
}

static Slot no_cpu_features(Thread *thread, Slot *args UNUSED)
{
    return ref_result(string_from_text(thread, ""));
}

NATIVES(vectors, "jdk/internal/vm/vector/VectorSupport", OFF("registerNatives"),
        {"getMaxLaneCount", NULL, .function = no_lane_count},
        {"getCPUFeatures", NULL, .function = no_cpu_features});

// No tool reads the counters from outside, so they are ordinary buffers.
static Slot new_counter(Thread *thread, int32_t size)
{
    Slot buffer = NO_RESULT;
    call_static(thread, "java/nio/ByteBuffer", "allocate", "(I)Ljava/nio/ByteBuffer;", &buffer, size);
    return buffer;
}

static Slot create_long(Thread *thread, Slot *args)
{
    Slot buffer = new_counter(thread, sizeof(int64_t));
    if (thread->exception == 0) {
        Ref bytes = object_get_ref(buffer.ref, jdk.byte_buffer_array);
        *ARRAY_ELEMENTS(int64_t, bytes) = args[4].j;
    }
    return buffer;
}

static Slot high_resolution_counter(Thread *thread UNUSED, Slot *args UNUSED)
{
    return long_result(monotonic_nanoseconds() - native_start_time);
}

static Slot high_resolution_frequency(Thread *thread UNUSED, Slot *args UNUSED)
{
    return long_result(1000000000);
}

NATIVES(perf, "jdk/internal/perf/Perf", OFF("registerNatives"), {"createLong", NULL, .function = create_long},
        {"highResCounter", NULL, .function = high_resolution_counter},
        {"highResFrequency", NULL, .function = high_resolution_frequency});

// Spares the JDK's own reader a second mapping of the image, and the loading of libnio.
static Slot get_native_map(Thread *thread, Slot *args)
{
    SCRATCH_ARENA(scratch);
    if (strcmp(describe_string(&scratch, args[0].ref), image_path(loader_options.image)) != 0)
        return NO_RESULT;
    size_t size;
    const void *start = image_mapping(loader_options.image, &size);
    return ref_result(direct_buffer_new(thread, start, (int64_t)size));
}

NATIVES(image, "jdk/internal/jimage/NativeImageBuffer", {"getNativeMap", NULL, .function = get_native_map});
