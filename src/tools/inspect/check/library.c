// Reads the outlines of the classes that a check asks about.
#include "tools/inspect/check/library.h"

#include "classfile/names.h"
#include "util/c_string.h"

enum { NEWEST_KNOWN_RELEASE = 25 };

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

static void forget_classes(ClassLibrary *library)
{
    if (library->home_jar != NULL)
        jar_close(library->home_jar);
    arena_release(&library->arena);
    library->classes = (Table){0};
    library->home = NULL;
    library->home_jar = NULL;
}

ClassLibrary library_open(const Targets *targets)
{
    return (ClassLibrary){
        .image = targets->image,
        .class_path = class_path_new(targets->class_path, targets->release),
        .release = targets->release != 0 ? targets->release : NEWEST_KNOWN_RELEASE,
        .arena = {.scratch = true},
    };
}

void library_close(ClassLibrary *library)
{
    class_path_free(library->class_path);
    forget_classes(library);
}

// What was read under another home is forgotten.
static void set_home(ClassLibrary *library, const char *home)
{
    if (home == NULL ? library->home == NULL : library->home != NULL && text_equals(home, library->home))
        return;
    forget_classes(library);
    if (home == NULL)
        return;
    Arena *arena = &library->arena;
    library->home = arena_copy_text(arena, home, strlen(home));
    const char *inside = strstr(home, "!/");
    const char *error;
    if (inside != NULL)
        library->home_jar = jar_open(arena, arena_copy_text(arena, home, (size_t)(inside - home)), &error);
}

// The root of the packages that a class file lies in, where its neighbours are likely to be.
static const char *home_of(const TargetClass *target, Symbol name)
{
    const char *ending = arena_format(target->arena, "%s.class", name->text);
    if (text_starts_with(target->location, "jrt:/") || !text_ends_with(target->location, ending))
        return NULL;
    return arena_copy_text(target->arena, target->location, strlen(target->location) - strlen(ending));
}

const KnownClass *library_load_target(ClassLibrary *library, const TargetClass *target, ClassFileError *error)
{
    ClassFileOptions options = {.label = basename(target->location),
                                .newest_version = JAVA_VERSION(library->release),
                                .preview = true};
    const ClassFile *file = class_file_load(target->arena, target->bytes, target->length, &options, error);
    if (file == NULL)
        return NULL;
    set_home(library, home_of(target, file->name));
    KnownClass class = library_describe(library, file, target->location);
    return arena_copy(target->arena, &class, sizeof class);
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

bool library_is_jdk_name(const ClassLibrary *library, Symbol name)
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
    Contents contents = library_is_jdk_name(library, name) ? (Contents){0} : read_from_home(library, name);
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
