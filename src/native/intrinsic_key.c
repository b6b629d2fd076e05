// Finds the classes of the keys that intrinsic_key.h knows.
#include "native/intrinsic_key.h"

VM_STATE KeyClasses key_classes;

LAYOUT(integer_box, "java/lang/Integer", value);
LAYOUT(long_box, "java/lang/Long", value);
LAYOUT(character_box, "java/lang/Character", value);
LAYOUT(enum_constant, "java/lang/Enum", ordinal);

bool key_classes_find(void)
{
    if (!integer_box_known() || !long_box_known() || !character_box_known() || !enum_constant_known() ||
        integer_box.value != BOX_VALUE_OFFSET || long_box.value != BOX_VALUE_OFFSET ||
        character_box.value != BOX_VALUE_OFFSET)
        return false;
    key_classes.integer_class = integer_box.class;
    key_classes.long_class = long_box.class;
    key_classes.character_class = character_box.class;
    const Class *by_identity[] = {jdk.object_class, enum_constant.class};
    for (size_t i = 0; i < COUNT_OF(by_identity); i++) {
        key_classes.identity_equals[i] = jdk_method(by_identity[i], "equals", NULL);
        key_classes.identity_hash[i] = jdk_method(by_identity[i], "hashCode", NULL);
    }
    key_classes.equals_index = key_classes.identity_equals[0]->vtable_index;
    key_classes.hash_index = key_classes.identity_hash[0]->vtable_index;
    __atomic_store_n(&key_classes.ready, true, __ATOMIC_RELEASE);
    return true;
}
