// Prints each method that the VM's tables give a body: its class, name, and descriptor or "*".
#include "native/native.h"

#include <stdio.h>

int main(void)
{
    for (const NativeTable *const *table = native_tables_start; table != native_tables_end; table++) {
        for (const NativeEntry *entry = (*table)->entries; entry < (*table)->entries + (*table)->count;
             entry++) {
            if (entry->function != NULL)
                printf("%s.%s%s\n", (*table)->class_name, entry->name,
                       entry->descriptor ? entry->descriptor : "*");
        }
    }
    return 0;
}
