#include "loader/verify_library.h"

#include "util/text.h"

enum { DEEPEST_HIERARCHY = 2000 };

// In the table: not found, or still being read.
static const KnownClass unavailable;

KnownClass library_describe(ClassLibrary *library, const ClassFile *file, const char *location)
{
    const KnownClass *super = NULL;
    if (file->super_name != NULL && library->depth < DEEPEST_HIERARCHY) {
        library->depth++;
        super = library_find(library, file->super_name);
        library->depth--;
    }
    return (KnownClass){file->name, file, super, text_starts_with(location, "jrt:/") ? NULL : library};
}

const KnownClass *library_find(ClassLibrary *library, Symbol name)
{
    const KnownClass *known = table_get(&library->classes, name);
    if (known != NULL)
        return known != &unavailable ? known : NULL;
    Arena *arena = &library->arena;
    table_put(&library->classes, arena, name, (void *)&unavailable);

    const char *location = "";
    Contents contents = targets_read_class(library->image, library->class_path, arena, name->text, &location);
    if (contents.bytes == NULL && library->last_resort != NULL)
        contents =
            contents_of_file(arena, arena_format(arena, "%s%s.class", library->last_resort, name->text));
    if (contents.bytes == NULL)
        return NULL;
    // Only its outline matters here. Its own faults are reported if it is a target too.
    ClassFileError error;
    const ClassFile *file = class_file_parse(arena, contents.bytes, contents.length, &error);
    if (error.class_name != NULL || file->name != name)
        return NULL;
    KnownClass class = library_describe(library, file, location);
    KnownClass *kept = arena_copy(arena, &class, sizeof class);
    table_put(&library->classes, arena, name, kept);
    return kept;
}
