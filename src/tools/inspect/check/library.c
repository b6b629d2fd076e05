#include "tools/inspect/check/library.h"

#include "classfile/names.h"
#include "util/c_string.h"

// In the table: not found, or still being read.
static const KnownClass unavailable;

KnownClass library_describe(ClassLibrary *library, const ClassFile *file, const char *location)
{
    const KnownClass *super = NULL;
    if (file->super_name != NULL && library->depth < MAX_SUPERTYPES) {
        library->depth++;
        super = library_find(library, file->super_name);
        library->depth--;
    }
    return (KnownClass){file->name, file, super, text_starts_with(location, "jrt:/") ? NULL : library};
}

void library_release(ClassLibrary *library)
{
    if (library->home_jar != NULL)
        jar_close(library->home_jar);
    arena_release(&library->arena);
    library->classes = (Table){0};
    library->home = NULL;
    library->home_jar = NULL;
}

void library_set_home(ClassLibrary *library, const char *home)
{
    if (home == NULL ? library->home == NULL : library->home != NULL && text_equals(home, library->home))
        return;
    library_release(library);
    if (home == NULL)
        return;
    Arena *arena = &library->arena;
    library->home = arena_copy_text(arena, home, strlen(home));
    const char *inside = strstr(home, "!/");
    const char *error;
    if (inside != NULL)
        library->home_jar = jar_open(arena, arena_copy_text(arena, home, (size_t)(inside - home)), &error);
}

static Contents read_from_home(ClassLibrary *library, Symbol name)
{
    Arena *arena = &library->arena;
    if (library->home == NULL || strchr(name->text, '.') != NULL)
        return (Contents){0};
    const char *path = arena_format(arena, "%s%s.class", library->home, name->text);
    if (library->home_jar == NULL)
        return contents_of_file(arena, path);
    // A class under META-INF/versions has most of its neighbours at the top.
    Contents contents =
        jar_read(library->home_jar, arena, strstr(path, "!/") + strlen("!/"), library->release);
    return contents.bytes != NULL
               ? contents
               : jar_read(library->home_jar, arena, path + strlen(library->home), library->release);
}

static bool is_in_jdk_package(const ClassLibrary *library, Symbol name)
{
    const char *slash = strrchr(name->text, '/');
    return library->image != NULL && slash != NULL &&
           image_module_of_package(library->image, name->text, (size_t)(slash - name->text)) != NULL;
}

const KnownClass *library_find(ClassLibrary *library, Symbol name)
{
    const KnownClass *known = table_get(&library->classes, name);
    if (known != NULL)
        return known != &unavailable ? known : NULL;
    Arena *arena = &library->arena;
    table_put(&library->classes, arena, name, (void *)&unavailable);

    const char *location = "";
    Contents contents = is_in_jdk_package(library, name) ? (Contents){0} : read_from_home(library, name);
    if (contents.bytes == NULL)
        contents = targets_read_class(library->image, library->class_path, arena, name->text, &location);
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
