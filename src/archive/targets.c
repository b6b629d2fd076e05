// Finds the class files that each kind of target stands for.
#include "archive/targets.h"

#include "archive/folder.h"
#include "util/c_string.h"
#include "util/terminal.h"
#include "util/user_path.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const Targets *targets;
    TargetVisitor *visitor;
    void *context;
    ClassPath *class_path;
    Arena target_arena;
    Arena class_arena;
    size_t class_count; // in the current target
    bool all_well;
} Visit;

static void report(Visit *visit, const char *message)
{
    fflush(stdout);
    fprintf(stderr, "Error: %s\n", terminal_escaped(&visit->class_arena, message));
    visit->all_well = false;
}

static void visit_class(Visit *visit, const char *location, Contents contents)
{
    TargetClass target = {location, contents.bytes, contents.length, &visit->class_arena};
    if (contents.error != NULL)
        report(visit, contents.error);
    else if (contents.bytes == NULL)
        report(visit, arena_format(&visit->class_arena, "file not found: %s", location));
    else if (!visit->visitor(&target, visit->context))
        visit->all_well = false;
    visit->class_count++;
    arena_release(&visit->class_arena);
}

static void visit_folder(Visit *visit, const char *folder)
{
    StringList files = {0};
    const char *error = folder_find_files(&visit->target_arena, folder, ".class", SIZE_MAX, &files);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = path_join(&visit->class_arena, folder, files.items[i]);
        visit_class(visit, path, contents_of_file(&visit->class_arena, path));
    }
    if (error != NULL)
        report(visit, error);
}

// `only` names one member, or is NULL for every class.
static void visit_jar(Visit *visit, const char *path, const char *only)
{
    Arena *arena = &visit->class_arena;
    const char *error;
    Jar *jar = jar_open(&visit->target_arena, path, &error);
    if (jar == NULL) {
        visit_class(visit, path, (Contents){.error = error});
        return;
    }
    for (size_t member = 0; member < jar_member_count(jar); member++) {
        const char *name = jar_member_name(jar, arena, member);
        if (only != NULL ? text_equals(name, only) : text_ends_with(name, ".class"))
            visit_class(visit, arena_format(arena, "%s!/%s", path, name),
                        jar_read_member(jar, arena, member));
    }
    jar_close(jar);
}

// `wanted` is "", "MODULE", or "MODULE/" and the start of a path.
static void visit_image(Visit *visit, const char *wanted)
{
    Arena *arena = &visit->target_arena;
    const Image *image = visit->targets->image;
    if (*wanted != '\0' && strchr(wanted, '/') == NULL)
        wanted = path_join(arena, wanted, "");
    StringList locations = {0};
    const char *module;
    const char *name;
    for (size_t position = 0; image != NULL && image_next_class(image, arena, &position, &module, &name);) {
        const char *location = arena_format(arena, "jrt:/%s/%s.class", module, name);
        if (text_starts_with(location + strlen("jrt:/"), wanted))
            string_list_add(&locations, arena, location);
    }
    string_list_sort(&locations);
    for (size_t i = 0; i < locations.count; i++) {
        const char *start = locations.items[i] + strlen("jrt:/");
        char *rest = arena_copy_text(&visit->class_arena, start, strlen(start) - strlen(".class"));
        module = strsep(&rest, "/");
        visit_class(visit, locations.items[i], image_read_class(image, &visit->class_arena, module, rest));
    }
}

Contents targets_read_class(const Image *image, ClassPath *class_path, Arena *arena, const char *name,
                            const char **location)
{
    const char *last_slash = strrchr(name, '/');
    const char *module = image != NULL && last_slash != NULL
                             ? image_module_of_package(image, name, (size_t)(last_slash - name))
                             : NULL;
    Contents contents = module != NULL ? image_read_class(image, arena, module, name) : (Contents){0};
    if (contents.bytes != NULL || contents.error != NULL) {
        if (location != NULL)
            *location = arena_format(arena, "jrt:/%s/%s.class", module, name);
        return contents;
    }
    const ClassPathEntry *entry;
    contents = class_path_read_class(class_path, arena, name, &entry);
    if (entry != NULL && location != NULL)
        *location = arena_format(arena, "%s%s/%s.class", entry->path, entry->is_folder ? "" : "!", name);
    return contents;
}

// Like javap, takes Map.Entry for Map$Entry.
static bool visit_named_class(Visit *visit, const char *target)
{
    char *name = text_replace(arena_copy_text(&visit->target_arena, target, strlen(target)), '.', '/');
    for (;;) {
        const char *location = NULL;
        Contents contents = targets_read_class(visit->targets->image, visit->class_path, &visit->class_arena,
                                               name, &location);
        if (contents.bytes != NULL || contents.error != NULL) {
            visit_class(visit, location, contents);
            return true;
        }
        char *last_slash = strrchr(name, '/');
        if (last_slash == NULL)
            return false;
        *last_slash = '$';
    }
}

static bool is_source_file(const char *path)
{
    return path_is_source(path) && access(path, F_OK) == 0 && !is_folder(path);
}

static void report_missing(Visit *visit, const char *target)
{
    bool is_file = text_ends_with(target, ".class") || text_ends_with(target, ".jar");
    const char *advice = "";
    if (is_source_file(target))
        advice = " (this is source code: compile it, then name the class)";
    else if (!is_file && visit->targets->image == NULL)
        advice = " (no JDK was found, so only the class path was searched)";
    report(visit, arena_format(&visit->target_arena, "%s not found: %s%s", is_file ? "file" : "class", target,
                               advice));
    for (const ClassPathEntry *entry = NULL; (entry = class_path_next(visit->class_path, entry)) != NULL;) {
        if (entry->error != NULL)
            report(visit, entry->error);
    }
}

// A class may have been saved under any name, and a jar too.
static void visit_file(Visit *visit, const char *path, bool is_regular)
{
    const char *error;
    Jar *jar = NULL;
    if (is_regular && !text_ends_with(path, ".class"))
        jar = jar_open(&visit->target_arena, path, &error);
    if (jar != NULL)
        jar_close(jar);
    if (jar != NULL || text_ends_with(path, ".jar") || text_ends_with(path, ".zip"))
        visit_jar(visit, path, NULL);
    else
        visit_class(visit, path, contents_of_file(&visit->class_arena, path));
}

// JAR!/MEMBER, as messages name a class, or the same as a URL, as javap takes it.
static void visit_member(Visit *visit, const char *target)
{
    const char *url_path = text_after(target, "jar:file:");
    const char *given = url_path != NULL ? url_path : target;
    char *path = arena_copy_text(&visit->target_arena, given, strlen(given));
    if (url_path != NULL)
        url_decode(path);
    char *separator = strstr(path, "!/");
    if (separator == NULL)
        return;
    *separator = '\0';
    const char *member = separator + strlen("!/");
    visit_jar(visit, path, *member != '\0' ? member : NULL);
}

static void visit_target(Visit *visit, const char *target)
{
    struct stat status;
    bool exists = stat(target, &status) == 0 && !is_source_file(target);
    bool is_plain_name = strchr(target, '/') == NULL && strchr(target, '.') == NULL;
    const char *with_suffix = arena_format(&visit->target_arena, "%s.class", target);
    if (text_starts_with(target, "jrt:/"))
        visit_image(visit, target + strlen("jrt:/"));
    else if (!exists && strstr(target, "!/") != NULL && stat(with_suffix, &status) != 0)
        visit_member(visit, target);
    else if ((!exists || is_plain_name) && visit_named_class(visit, target))
        return;
    else if (exists && S_ISDIR(status.st_mode))
        visit_folder(visit, target);
    else if (exists)
        visit_file(visit, target, S_ISREG(status.st_mode));
    else if (stat(with_suffix, &status) == 0)
        visit_file(visit, with_suffix, true);
    else {
        report_missing(visit, target);
        return;
    }
    if (visit->class_count == 0)
        report(visit, arena_format(&visit->target_arena, "no class files in %s", target));
}

bool targets_visit(const Targets *targets, TargetVisitor *visitor, void *context)
{
    Visit visit = {.targets = targets,
                   .visitor = visitor,
                   .context = context,
                   .class_path = class_path_new(targets->class_path, targets->release),
                   .target_arena.scratch = true,
                   .class_arena.scratch = true,
                   .all_well = true};
    for (size_t i = 0; i < targets->count; i++) {
        visit.class_count = 0;
        visit_target(&visit, targets->names[i]);
        arena_release(&visit.target_arena);
        arena_release(&visit.class_arena);
    }
    class_path_free(visit.class_path);
    return visit.all_well;
}
