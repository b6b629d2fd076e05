// Finds the C body of a method in the tables that the linker has gathered.
#include "native/native.h"

#include "classfile/names.h"
#include "native/fingerprint.h"
#include "native/jni/bridge.h"
#include "runtime/agent_hooks.h"
#include "runtime/exception.h"
#include "runtime/observer.h"
#include "util/machine.h"

#include <string.h>

typedef struct TableList {
    const NativeTable *table;
    struct TableList *next;
} TableList;

static VM_STATE Table tables_by_class;
static VM_STATE bool indexed;

NativeOptions native_options;
int64_t native_start_time;

void native_start(const char *java_home)
{
    native_options.java_home = java_home;
    machine_allow_many_files();
    native_start_time = monotonic_nanoseconds();
}

// Boot binds its first method while it is the only thread.
static void index_tables(void)
{
    for (const NativeTable *const *table = native_tables_start; table != native_tables_end; table++) {
        Symbol name = symbol_of((*table)->class_name);
        TableList *list = ARENA_NEW(&permanent_arena, TableList, 1);
        *list = (TableList){*table, table_get(&tables_by_class, name)};
        table_put(&tables_by_class, &permanent_arena, name, list);
    }
    indexed = true;
}

// What the tables have for a method. Its body and its intrinsic may come from different tables.
static NativeEntry find_entry(const Method *method)
{
    NativeEntry found = {0};
    if (method->class->loader != &bootstrap_loader)
        return found;
    if (UNLIKELY(!indexed))
        index_tables();
    // A method that the VM has made up has no MethodInfo of its own.
    const MethodInfo info = {
        .name = native_name_of(method), .descriptor = method->descriptor, .flags = method->flags};
    for (TableList *list = table_get(&tables_by_class, method->class->name); list; list = list->next) {
        for (size_t i = 0; i < list->table->count; i++) {
            const NativeEntry *entry = &list->table->entries[i];
            if (!native_entry_matches(entry, &info))
                continue;
            Intrinsic *intrinsic = entry->intrinsic != NULL ? entry->intrinsic : found.intrinsic;
            if (found.function == NULL && found.override == NULL && found.required_override == NULL)
                found = *entry;
            found.intrinsic = intrinsic;
        }
    }
    return found;
}

NativeFunction *native_find_body(const Method *method)
{
    return find_entry(method).function;
}

bool native_bind(Thread *thread UNUSED, Method *method)
{
    NativeEntry entry = find_entry(method);
    if (method->flags & ACC_NATIVE) {
        if (entry.intrinsic != NULL)
            method->intrinsic = entry.intrinsic;
        if (entry.function != NULL)
            method->native = entry.function;
        else if (method->native == NULL)
            jni_bridge_install(method);
    } else if (entry.required_override != NULL) {
        method->intrinsic = entry.intrinsic;
        method->native = entry.required_override;
    } else if (entry.name != NULL && method_may_be_replaced(method)) {
        method->intrinsic = entry.intrinsic;
        method->native = observer.watches != NULL && observer.watches(method) ? NULL : entry.override;
    }
    return true;
}

Slot native_nothing(Thread *thread UNUSED, Slot *args UNUSED)
{
    return NO_RESULT;
}

Slot native_true(Thread *thread UNUSED, Slot *args UNUSED)
{
    return int_result(true);
}

bool intrinsic_nothing(Thread *thread UNUSED, Slot *args UNUSED)
{
    return true;
}

Slot native_from_intrinsic(Thread *thread, Slot *args)
{
    // The result may be of another kind than the collector expects in the frame's first slot.
    const Method *method = native_running(thread);
    Slot copy[MAX_ARGUMENT_SLOTS];
    memcpy(copy, args, method->argument_slots * sizeof(Slot));
    {
        NO_COLLECTION_SCOPE;
        if (method->intrinsic(thread, copy))
            return copy[0];
    }
    return THROWN(throw_null_pointer(thread));
}

Slot native_unsupported(Thread *thread, Slot *args UNUSED)
{
    const Method *method = native_running(thread);
    throw_new(thread, "java/lang/UnsupportedOperationException", "minijvm does not implement %s.%s",
              method->class->name->text, method->name->text);
    return NO_RESULT;
}
