// Finds cases on disk, and reads what their first lines ask for.
#include "tools/conform/case.h"

#include "tools/conform/files.h"
#include "tools/conform/options.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char java_ending[] = ".java";

static const char *without_ending(const char *path)
{
    return text_format("%.*s", (int)(strlen(path) - strlen(java_ending)), path);
}

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           (character & 0x80) != 0;
}

static const char *skip_past(const char *source, const char *end, bool escapes)
{
    while (*source != '\0' && !text_starts_with(source, end))
        source += escapes && source[0] == '\\' && source[1] != '\0' ? 2 : 1;
    return *source != '\0' ? source + strlen(end) : source;
}

// Past white space and block comments.
static const char *skip_to_line_comment(const char *source)
{
    source += strspn(source, " \t\r\n\f");
    while (text_starts_with(source, "/*")) {
        source = skip_past(source + 2, "*/", false);
        source += strspn(source, " \t\r\n\f");
    }
    return source;
}

// Moves `*source` past the next word, literal or sign, and returns where that began.
static const char *next_token(const char **source)
{
    const char *start = skip_to_line_comment(*source);
    while (text_starts_with(start, "//"))
        start = skip_to_line_comment(skip_past(start, "\n", false));
    const char *end = start;
    if (text_starts_with(start, "\"\"\""))
        end = skip_past(start + 3, "\"\"\"", true);
    else if (*start == '"' || *start == '\'')
        end = skip_past(start + 1, *start == '"' ? "\"" : "'", true);
    else if (*start != '\0' && !is_word_character(*end++))
        end = start + 1;
    else
        while (is_word_character(*end))
            end++;
    *source = end;
    return start;
}

static bool accept_token(const char **source, const char *text)
{
    const char *rest = *source;
    const char *token = next_token(&rest);
    if ((size_t)(rest - token) != strlen(text) || !text_starts_with(token, text))
        return false;
    *source = rest;
    return true;
}

// With a dot at its end, or empty.
static const char *package_prefix(const char *source)
{
    if (!accept_token(&source, "package"))
        return "";
    Buffer package = {0};
    while (*source != '\0' && !accept_token(&source, ";")) {
        const char *token = next_token(&source);
        buffer_append(&package, token, source - token);
    }
    buffer_append_byte(&package, '.');
    return text_from_buffer(&package);
}

bool source_has_main(const char *source)
{
    while (*source != '\0') {
        if (!accept_token(&source, "void"))
            next_token(&source);
        else if (accept_token(&source, "main"))
            return true;
    }
    return false;
}

static void read_header(Case *test_case, const char *source)
{
    for (source = skip_to_line_comment(source); text_starts_with(source, "//");) {
        int length = (int)strcspn(source, "\n");
        Words words = words_split(text_format("%.*s", length - 2, source + 2), " \t\r");
        source = skip_to_line_comment(source + length);
        for (size_t i = 1; i < words.count; i++) {
            const char *key = words.items[0], *value = words.items[i];
            if (strcmp(key, "options:") == 0)
                words_add(&test_case->vm_options, value);
            else if (strcmp(key, "compile:") == 0)
                words_add(&test_case->compiler_options, value);
            else if (strcmp(key, "jars:") == 0)
                words_add(&test_case->jars, *value == '/' ? value : path_join("/usr/share/java", value));
            else if (strcmp(key, "release:") == 0 && i == 1)
                test_case->least_release = atoi(value);
        }
    }
}

static Case *new_case(const char *name, const char *stem, const char *folder)
{
    Case *test_case = lasting_allocate(sizeof *test_case);
    *test_case = (Case){.name = name, .stem = stem, .folder = folder};
    // The cases in a folder such as jdk21 need that release.
    Words parts = words_split(name, "/");
    char extra;
    for (size_t i = 0; i + 1 < parts.count; i++) {
        int release;
        if (sscanf(parts.items[i], "jdk%4d%c", &release, &extra) == 1)
            test_case->least_release = release;
    }
    return test_case;
}

static const char *source_text(const char *folder, const char *file)
{
    const char *text = file_text(path_join(folder, file));
    if (text == NULL)
        give_up("cannot read %s: %m", path_join(folder, file));
    return text;
}

static void set_main_source(Case *test_case, const char *file)
{
    const char *source = source_text(test_case->folder, file);
    read_header(test_case, source);
    // Two JVMs that both find no main method would agree, and prove nothing.
    if (source_has_main(source))
        test_case->main_class = text_format("%s%s", package_prefix(source), without_ending(basename(file)));
    else
        test_case->problem = text_format("%s has no main method", file);
}

Case *case_of_file(const char *name, const char *path)
{
    Case *test_case = new_case(name, without_ending(path), path_parent(path));
    words_add(&test_case->files, basename(path));
    set_main_source(test_case, basename(path));
    return test_case;
}

// Name.j and Name_*.j belong to Name.java, unless a case with a longer name claims them.
static bool owns_assembly(const Case *test_case, const char *file)
{
    if (!text_ends_with(file, ".j"))
        return false;
    char *owner = text_format("%.*s", (int)strlen(file) - 2, file);
    while (!path_is_file(text_format("%s/%s.java", test_case->folder, owner))) {
        char *last = strrchr(owner, '_');
        if (last == NULL)
            return false;
        *last = '\0';
    }
    return strcmp(owner, basename(test_case->stem)) == 0;
}

static Case *file_case(const char *name, const char *path, Words neighbours)
{
    Case *test_case = case_of_file(without_ending(name), path);
    for (size_t i = 0; i < neighbours.count; i++) {
        const char *file = neighbours.items[i];
        if (text_starts_with(file, basename(test_case->stem)) && owns_assembly(test_case, file))
            words_add(&test_case->files, file);
    }
    return test_case;
}

static bool lies_in_its_package(const char *file, const char *source)
{
    const char *place = text_replace(text_format("%s", package_prefix(source)), '.', '/');
    return *place != '\0' && strcmp(text_format("%s%s", place, basename(file)), file) == 0;
}

// A folder is one program if it is the root of packages, or holds one main class beside its helpers.
static Case *program_case(const char *name, const char *folder)
{
    Words files = folder_files(folder);
    Words mains = {0}, named_main = {0};
    bool has_packages = false, has_subfolders = false, has_helpers = false;
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (!text_ends_with(file, java_ending))
            continue;
        const char *source = source_text(folder, file);
        has_packages |= lies_in_its_package(file, source);
        has_subfolders |= strchr(file, '/') != NULL;
        if (!source_has_main(source))
            has_helpers = true;
        else
            words_add(&mains, file);
        if (source_has_main(source) && strcmp(basename(file), "Main.java") == 0)
            words_add(&named_main, file);
    }
    if (!has_packages && (has_subfolders || !has_helpers || mains.count != 1))
        return NULL;

    Case *test_case = new_case(name, folder, folder);
    test_case->files = files;
    if (mains.count == 1 || named_main.count == 1)
        set_main_source(test_case, mains.count == 1 ? mains.items[0] : named_main.items[0]);
    else
        test_case->problem = text_format(
            "the program has %zu classes with a main method: it needs one, or one called Main", mains.count);
    return test_case;
}

typedef struct {
    Case *first;
    Case **end;
} CaseList;

static void offer(CaseList *list, Case *test_case)
{
    bool wanted = options.filters.count == 0;
    for (size_t i = 0; i < options.filters.count; i++)
        wanted |= fnmatch(options.filters.items[i], text_format("%s.java", test_case->name), 0) == 0;
    if (wanted) {
        *list->end = test_case;
        list->end = &test_case->next;
    }
}

// A case is named by its path below the argument, but with at least one folder, so that it keeps its name
// when it is run alone.
static const char *name_of(const char *root, const char *path)
{
    const char *below = path + strlen(root) + (path[strlen(root)] == '/');
    return strchr(below, '/') != NULL ? below : path_join(basename(path_parent(path)), basename(path));
}

static void search_folder(CaseList *list, const char *root, const char *folder)
{
    Case *program = program_case(name_of(root, folder), folder);
    if (program != NULL) {
        offer(list, program);
        return;
    }
    Words names = folder_list(folder);
    for (size_t i = 0; i < names.count; i++) {
        const char *path = path_join(folder, names.items[i]);
        if (path_is_folder(path))
            search_folder(list, root, path);
        else if (text_ends_with(path, java_ending))
            offer(list, file_case(name_of(root, path), path, names));
    }
}

// Without repeats, so that a case that is named twice runs once.
static Words distinct_roots(void)
{
    Words all = {0}, roots = {0};
    for (size_t i = 0; i < options.paths.count; i++) {
        const char *resolved = path_real(options.paths.items[i]);
        if (!path_exists(resolved))
            give_up("%s: %m", options.paths.items[i]);
        if (!path_is_folder(resolved) && !text_ends_with(resolved, java_ending))
            give_up("%s is neither a .java file nor a folder", options.paths.items[i]);
        words_add(&all, resolved);
    }
    for (size_t i = 0; i < all.count; i++) {
        bool covered = words_contain(roots, all.items[i]);
        for (size_t j = 0; j < all.count; j++)
            covered |=
                path_lies_within(all.items[i], all.items[j]) && !text_equals(all.items[i], all.items[j]);
        if (!covered)
            words_add(&roots, all.items[i]);
    }
    return roots;
}

Case *cases_find(void)
{
    CaseList list = {.end = &list.first};
    Words roots = distinct_roots();
    for (size_t i = 0; i < roots.count; i++) {
        const char *path = roots.items[i];
        if (path_is_folder(path))
            search_folder(&list, path, path);
        else
            offer(&list, file_case(name_of(path, path), path, folder_list(path_parent(path))));
    }
    return list.first;
}

const char *case_companion(const Case *test_case, const char *ending)
{
    const char *path = text_format("%s%s", test_case->stem, ending);
    return path_is_file(path) ? path : NULL;
}
