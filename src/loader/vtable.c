// Vtables. Entry i of a class is what JVMS 5.4.6 selects for any method whose `vtable_index` is i. Interface
// methods have no entries.
#include "loader/members.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"

#include <string.h>

static bool is_package_private(const Method *method)
{
    return !(method->flags & (ACC_PUBLIC | ACC_PROTECTED));
}

// JVMS 5.4.5. Overriding is transitive, so every method that has held the entry counts. Before Java 7, only
// the last one did.
static bool can_override_entry(const Class *class, uint32_t index)
{
    for (const Class *super = class->super; super != NULL && index < super->vtable_length;
         super = super->super) {
        const Method *held = super->vtable[index];
        if (!is_package_private(held) || held->class->package == class->package)
            return true;
        if (class->file->major_version < JAVA_VERSION(7))
            break;
    }
    return false;
}

// Whether whatever overrides the entry also overrides `method`, so that it needs no entry of its own.
static bool can_share_entry(const Class *class, const Method *method, uint32_t index)
{
    if (!is_package_private(method))
        return true;
    for (const Class *super = class->super; super != NULL && index < super->vtable_length;
         super = super->super) {
        const Method *held = super->vtable[index];
        if (!is_package_private(held) || held->class->package != class->package)
            return false;
    }
    return true;
}

static bool is_virtual(const Method *method)
{
    return !(method->flags & (ACC_STATIC | ACC_PRIVATE)) && method->name->text[0] != '<';
}

// The class's virtual methods by name and descriptor, with open addressing.
typedef struct {
    Method **methods;
    size_t mask;
} MethodIndex;

static Method **index_place(const MethodIndex *index, const Method *like)
{
    for (size_t hash = like->name->hash + 31U * like->descriptor->hash;; hash++) {
        Method **place = &index->methods[hash & index->mask];
        if (*place == NULL || ((*place)->name == like->name && (*place)->descriptor == like->descriptor))
            return place;
    }
}

static bool override_entries(Thread *thread, Class *class, Method **vtable)
{
    SCRATCH_ARENA(scratch);
    size_t capacity = 2;
    while (capacity < 2 * (size_t) class->method_count)
        capacity *= 2;
    MethodIndex index = {ARENA_NEW(&scratch, Method *, capacity), capacity - 1};
    for (size_t i = 0; i < class->method_count; i++) {
        if (is_virtual(&class->methods[i]))
            *index_place(&index, &class->methods[i]) = &class->methods[i];
    }
    for (uint32_t entry = 0; entry < class->vtable_length; entry++) {
        Method *inherited = vtable[entry];
        Method *method = *index_place(&index, inherited);
        if (method == NULL || !can_override_entry(class, entry))
            continue;
        if (inherited->flags & ACC_FINAL) {
            return throw_new(thread, "java/lang/IncompatibleClassChangeError",
                             "class %s overrides final method %s.%s%s", describe_class(&scratch, class),
                             describe_class(&scratch, inherited->class), method->name->text,
                             method->descriptor->text);
        }
        // Not writing spares a page of the snapshot from being copied.
        if (!inherited->overridden)
            inherited->overridden = true;
        vtable[entry] = method;
        if (method->vtable_index == NOT_VIRTUAL && can_share_entry(class, method, entry))
            method->vtable_index = (int32_t)entry;
    }
    return true;
}

bool vtable_build(Thread *thread, Class *class, Method **vtable)
{
    if (class_is_interface(class))
        return true;
    if (class->super != NULL) {
        class->vtable_length = class->super->vtable_length;
        memcpy(vtable, class->super->vtable, class->vtable_length * sizeof(Method *));
    }
    if (!override_entries(thread, class, vtable))
        return false;
    for (size_t i = 0; i < class->method_count; i++) {
        Method *method = &class->methods[i];
        if (is_virtual(method) && method->vtable_index == NOT_VIRTUAL) {
            method->vtable_index = (int32_t) class->vtable_length;
            vtable[class->vtable_length++] = method;
        }
    }
    return true;
}
