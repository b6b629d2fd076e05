// Finds the fields that a LAYOUT names.
#include "runtime/jdk/layout.h"

#include "classfile/descriptor.h"
#include "runtime/lookup.h"

#include <string.h>

static uint32_t offset_of(const Class *class, Symbol name, Symbol descriptor)
{
    const Field *field = lookup_field(class, name, descriptor);
    return field != NULL ? field->offset : 0;
}

uint32_t layout_field(const Class *class, const char *name, const char *descriptor)
{
    return offset_of(class, symbol_of(name), symbol_of(descriptor));
}

// Threads that race here write the same values.
bool layout_find(LayoutSearch *search, const char *class_name, const char *names, const char *descriptors,
                 Class **class)
{
    if (search->lacks_field)
        return false;
    if (search->class_name == NULL)
        search->class_name = symbol_of(class_name);
    Class *found = table_get(&bootstrap_loader.classes, search->class_name);
    if (found == NULL || !class_is_initialized(found))
        return false;
    for (uint32_t *offset = (uint32_t *)(class + 1); *names != '\0'; offset++) {
        size_t length = strcspn(names, ",");
        const char *next = descriptor_skip(descriptors);
        *offset = offset_of(found, symbol_intern(names, length),
                            symbol_intern(descriptors, (size_t)(next - descriptors)));
        if (*offset == 0) {
            search->lacks_field = true;
            return false;
        }
        names += length + strspn(names + length, ", ");
        descriptors = next;
    }
    __atomic_store_n(class, found, __ATOMIC_RELEASE);
    return true;
}
