// Finds the fields that a LAYOUT names.
#include "runtime/jdk/layout.h"

#include "runtime/jdk/jdk.h"

#include <string.h>

// Threads that race here write the same values.
bool layout_find(LayoutSearch *search, const char *class_name, const char *field_names, Class **class,
                 uint32_t *offsets)
{
    if (search->lacks_field)
        return false;
    if (search->class_name == NULL)
        search->class_name = symbol_of(class_name);
    Class *found = table_get(&bootstrap_loader.classes, search->class_name);
    if (found == NULL || !class_is_initialized(found))
        return false;
    for (const char *rest = field_names; *rest != '\0'; offsets++) {
        char name[64] = "";
        size_t length = strcspn(rest, ",");
        memcpy(name, rest, length < sizeof name ? length : 0);
        *offsets = jdk_field_offset(found, name);
        if (*offsets == 0) {
            search->lacks_field = true;
            return false;
        }
        rest += length + strspn(rest + length, ", ");
    }
    __atomic_store_n(class, found, __ATOMIC_RELEASE);
    return true;
}
