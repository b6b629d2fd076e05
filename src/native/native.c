// Finds the C body of a method in the tables that the linker has gathered.
#include "native/native.h"

#include "classfile/names.h"
#include "native/jni/bridge.h"
#include "runtime/exception.h"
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

static bool entry_matches(const NativeEntry *entry, const Method *method)
{
    return entry->name[0] == method->name->text[0] && strcmp(entry->name, method->name->text) == 0 &&
           (entry->descriptor == NULL || strcmp(entry->descriptor, method->descriptor->text) == 0) &&
           (!entry->only_native || (method->flags & ACC_NATIVE));
}

// A method's body and its intrinsic may come from different tables.
static void find_entries(const Method *method, const NativeEntry **body, Intrinsic **intrinsic)
{
    if (method->class->loader != &bootstrap_loader)
        return;
    if (UNLIKELY(!indexed))
        index_tables();
    for (TableList *list = table_get(&tables_by_class, method->class->name); list; list = list->next) {
        for (size_t i = 0; i < list->table->count; i++) {
            const NativeEntry *entry = &list->table->entries[i];
            if (!entry_matches(entry, method))
                continue;
            if (entry->function != NULL && *body == NULL)
                *body = entry;
            if (entry->intrinsic != NULL && (*intrinsic == NULL || *body == entry))
                *intrinsic = entry->intrinsic;
        }
    }
}

const NativeEntry *native_find_body(const Method *method)
{
    const NativeEntry *body = NULL;
    Intrinsic *intrinsic = NULL;
    find_entries(method, &body, &intrinsic);
    return body;
}

bool native_bind(Thread *thread UNUSED, Method *method)
{
    const NativeEntry *body = NULL;
    Intrinsic *intrinsic = NULL;
    find_entries(method, &body, &intrinsic);
    if (intrinsic != NULL)
        method->intrinsic = intrinsic;
    if (body != NULL)
        method->native = body->function;
    else if ((method->flags & ACC_NATIVE) && method->native == NULL)
        jni_bridge_install(method);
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
    return method->intrinsic(thread, copy) ? copy[0] : THROWN(throw_null_pointer(thread));
}

Slot native_unsupported(Thread *thread, Slot *args UNUSED)
{
    const Method *method = native_running(thread);
    throw_new(thread, "java/lang/UnsupportedOperationException", "minijvm does not implement %s.%s",
              method->class->name->text, method->name->text);
    return NO_RESULT;
}
