// Makes a neutrally booted VM this run's own.
#include "archive/folder.h"
#include "loader/direct.h"
#include "loader/loader.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "snapshot/properties.h"
#include "snapshot/snapshot.h"
#include "util/hash.h"
#include "util/utf8.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OBJECT "Ljava/lang/Object;"

// The JDK has kept this one String in several places, which all change with it.
static bool fill_placeholder(Thread *thread, int placeholder, Ref text)
{
    HANDLE_SCOPE(thread);
    Handle value = handle_new(thread, text);
    Ref key = text != 0 ? string_from_text(thread, placeholder_keys[placeholder]) : 0;
    Slot string;
    if (key == 0 || !call_instance(thread, "java/util/HashMap", "get", "(" OBJECT ")" OBJECT, &string,
                                   object_get_ref(jdk.vm_class->mirror, jdk.vm_saved_properties), key))
        return false;
    object_set_ref(string.ref, STRING_VALUE_OFFSET, object_get_ref(*value, STRING_VALUE_OFFSET));
    OBJECT_FIELD(uint8_t, string.ref, STRING_CODER_OFFSET) =
        OBJECT_FIELD(uint8_t, *value, STRING_CODER_OFFSET);
    OBJECT_FIELD(int32_t, string.ref, STRING_HASH_OFFSET) = 0;
    return true;
}

// Only libjava knows how to decode a name that is not ASCII, and what to throw if the folder is gone.
static Ref working_folder_string(Thread *thread)
{
    char path[PATH_MAX];
    if (getcwd(path, sizeof path) != NULL && utf8_is_ascii(path, strlen(path)))
        return string_from_text(thread, path);
    Slot values;
    if (!call_static(thread, JDK_PLATFORM_PROPERTIES, &values))
        return 0;
    return ARRAY_ELEMENTS(Ref, values.ref)[OBJECT_FIELD(int32_t, jdk.raw_properties_class->mirror,
                                                        jdk.raw_properties_user_dir_index)];
}

static bool put(Thread *thread, Ref map, Handle key, Handle value)
{
    return call_instance(thread, "java/util/Map", "put", "(" OBJECT OBJECT ")" OBJECT, NULL, map, *key,
                         *value);
}

static bool add_late_property(Thread *thread, const char *property)
{
    HANDLE_SCOPE(thread);
    size_t length = strcspn(property, "=");
    Handle key = handle_new(thread, string_from_utf8(thread, property, length));
    Handle value =
        handle_new(thread, string_from_text(thread, property + length + (property[length] == '=')));
    return thread->exception == 0 &&
           put(thread, object_get_ref(jdk.vm_class->mirror, jdk.vm_saved_properties), key, value) &&
           put(thread, object_get_ref(jdk.system_class->mirror, jdk.system_properties), key, value);
}

static Ref element_url(Thread *thread, const char *element)
{
    char canonical[PATH_MAX];
    return realpath(*element != '\0' ? element : ".", canonical) != NULL
               ? direct_file_url(thread, canonical, is_folder(canonical))
               : direct_element_url(thread, element);
}

// The application loader's URLClassPath has opened nothing yet, so these two lists are all that it knows.
static bool set_class_path(Thread *thread, StringList elements)
{
    HANDLE_SCOPE(thread);
    Ref class_path = object_get_ref(application_loader->object, jdk.built_in_loader_class_path);
    Handle lists[] = {handle_new(thread, object_get_ref(class_path, jdk.class_path_urls)),
                      handle_new(thread, object_get_ref(class_path, jdk.class_path_unopened_urls))};
    for (size_t list = 0; list < COUNT_OF(lists) && thread->exception == 0; list++)
        call_instance(thread, "java/util/Collection", "clear", "()V", NULL, *lists[list]);
    for (size_t i = 0; i < elements.count && thread->exception == 0; i++) {
        Handle url = handle_new(thread, element_url(thread, elements.items[i]));
        for (size_t list = 0; list < COUNT_OF(lists) && *url != 0 && thread->exception == 0; list++)
            call_instance(thread, "java/util/Collection", "add", "(" OBJECT ")Z", NULL, *lists[list], *url);
    }
    return thread->exception == 0;
}

static bool set_properties(Thread *thread, const StringList *properties)
{
    SCRATCH_ARENA(scratch);
    const char *values[PLACEHOLDER_COUNT] = {[PLACEHOLDER_LIBRARY_PATH] = native_library_path(&scratch)};
    for (size_t i = 0; i < properties->count; i++) {
        const char *property = properties->items[i];
        if (property_role(property) == PROPERTY_LATE && !add_late_property(thread, property))
            return false;
        for (int placeholder = 0; placeholder < PLACEHOLDER_COUNT; placeholder++) {
            const char *value = property_value(property, placeholder_keys[placeholder]);
            values[placeholder] = value != NULL ? value : values[placeholder];
        }
    }
    for (int i = 0; i < PLACEHOLDER_COUNT; i++) {
        if ((i <= PLACEHOLDER_COMMAND || values[i] != NULL) &&
            !fill_placeholder(thread, i,
                              i == PLACEHOLDER_FOLDER ? working_folder_string(thread)
                                                      : string_from_text(thread, values[i])))
            return false;
    }
    return set_class_path(thread, snapshot_has_class_path(properties)
                                      ? string_list_split(&scratch, values[PLACEHOLDER_CLASS_PATH], ':')
                                      : (StringList){0});
}

// A FileDescriptor remembers whether its file was opened for appending.
static void note_standard_streams(void)
{
    const uint32_t fields[] = {jdk.descriptor_in, jdk.descriptor_out, jdk.descriptor_err};
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        int flags = fcntl(stream, F_GETFL);
        Ref descriptor = object_get_ref(jdk.descriptor_class->mirror, fields[stream]);
        bool *appends = &OBJECT_FIELD(bool, descriptor, jdk.descriptor_appends);
        if (*appends != (flags >= 0 && (flags & O_APPEND))) // spares the page a copy
            *appends = !*appends;
    }
}

// Set.of and Map.of iterate from a start that is drawn anew for each run, so that no program comes to rely on
// their order. The direction stays: optimised code in the snapshot may have taken it for a constant.
static void draw_iteration_order(void)
{
    if (jdk.immutables_salt != 0)
        OBJECT_FIELD(int64_t, jdk.immutables_class->mirror, jdk.immutables_salt) =
            (uint32_t)hash_mix(0, (uint64_t)monotonic_nanoseconds());
}

bool snapshot_rehearse(Thread *thread)
{
    SCRATCH_ARENA(scratch);
    return set_class_path(thread, string_list_split(&scratch, "/", ':'));
}

bool snapshot_adapt(Thread *thread, const StringList *properties)
{
    OBJECT_FIELD(int64_t, jdk.vm_class->mirror, jdk.vm_direct_memory) = (int64_t)heap_usage().limit;
    note_standard_streams();
    draw_iteration_order();
    return set_properties(thread, properties);
}
