// Works out what a command that failed was meant to be, from the files that are there.
#include "launcher/hints.h"

#include "archive/class_path.h"
#include "archive/folder.h"
#include "classfile/class_file.h"
#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "launcher/messages.h"
#include "launcher/tools.h"
#include "util/c_string.h"
#include "util/spelling.h"
#include "util/user_path.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

enum { SEARCH_LIMIT = 20000, PREVIEW_MINOR_VERSION = 0xffff };
enum { RELEASE_OF_SIMPLE_MAIN = 25 }; // from then on, main need not be public or static, nor have parameters
enum { RELEASE_OF_MANY_SOURCES = 22 };

typedef struct {
    const Options *options;
    Arena *arena;
    ClassPath *class_path;
} Hints;

static char *copy(const Hints *hints, const char *text)
{
    return arena_copy_text(hints->arena, text, strlen(text));
}

static char *without_suffix(const Hints *hints, const char *text, const char *suffix)
{
    return arena_copy_text(hints->arena, text,
                           strlen(text) - (text_ends_with(text, suffix) ? strlen(suffix) : 0));
}

static const char *last_segment(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

// The hint is a command to paste, so its words must stay words.
static const char *shell_word(const Hints *hints, const char *word)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_./:=+,@%-";
    if (*word != '\0' && word[strspn(word, plain)] == '\0')
        return word;
    StringList pieces = string_list_split(hints->arena, word, '\'');
    const char *quoted = arena_format(hints->arena, "'%s'", pieces.items[0]);
    for (size_t i = 1; i < pieces.count; i++)
        quoted = arena_format(hints->arena, "%s\\''%s'", quoted, pieces.items[i]);
    return quoted;
}

static void add_shell_words(const Hints *hints, StringList *words, const StringList *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        string_list_add(words, hints->arena, shell_word(hints, texts->items[i]));
}

static void suggest_command(const Hints *hints, const char *reason, const char *start)
{
    StringList words = {0};
    add_shell_words(hints, &words, &hints->options->typed_options);
    string_list_add(&words, hints->arena, start);
    add_shell_words(hints, &words, &hints->options->arguments);
    remark("Hint: %s Try:", reason);
    remark("    minijvm %s", string_list_join(&words, hints->arena, ' '));
}

static void suggest_class(const Hints *hints, const char *reason, const char *class_path, const char *name)
{
    const char *start = shell_word(hints, text_replace(copy(hints, name), '/', '.'));
    if (*class_path != '\0' && !text_equals(class_path, "."))
        start = arena_format(hints->arena, "-cp %s %s", shell_word(hints, class_path), start);
    suggest_command(hints, reason, start);
}

// NULL unless it is a whole class file.
static const ClassFile *parse(const Hints *hints, Contents contents)
{
    ClassFileError error = {0};
    if (contents.bytes == NULL)
        return NULL;
    const ClassFile *file = class_file_parse(hints->arena, contents.bytes, contents.length, &error);
    return error.class_name == NULL && file->name != NULL ? file : NULL;
}

// The folder that the class path needs for this file to be found as `name`, or NULL.
static const char *package_root(const Hints *hints, const char *path, const char *name)
{
    const char *tail = arena_format(hints->arena, "/%s.class", name);
    const char *given =
        *path == '/' || text_starts_with(path, "./") ? path : path_join(hints->arena, ".", path);
    if (text_ends_with(given, tail)) {
        const char *root = without_suffix(hints, given, tail);
        return text_starts_with(root, "./") ? root + 2 : root;
    }
    char canonical[PATH_MAX];
    if (realpath(path, canonical) == NULL || !text_ends_with(canonical, tail))
        return NULL;
    const char *root = without_suffix(hints, canonical, tail);
    const char *upward = "..";
    for (const char *slash = name; (slash = strchr(slash + 1, '/')) != NULL;) {
        if (realpath(upward, canonical) != NULL && text_equals(canonical, root))
            return upward;
        upward = path_join(hints->arena, upward, "..");
    }
    return root;
}

static const char *class_path_with(const Hints *hints, const char *root)
{
    StringList elements = string_list_split(hints->arena, hints->options->class_path, ':');
    StringList kept = {0};
    string_list_add(&kept, hints->arena, root);
    for (size_t i = 0; i < elements.count; i++) {
        const char *element = elements.items[i];
        if (text_equals(element, root))
            return hints->options->class_path;
        if (elements.count > 1 || (!is_folder(element) && access(element, F_OK) == 0))
            string_list_add(&kept, hints->arena, element);
    }
    return string_list_join(&kept, hints->arena, ':');
}

static bool suggest_file(const Hints *hints, const char *path, const char *reason)
{
    const ClassFile *file = parse(hints, contents_of_file(hints->arena, path));
    if (file == NULL)
        return false;
    const char *name = file->name->text;
    const char *dotted = text_replace(copy(hints, name), '/', '.');
    const char *root = package_root(hints, path, name);
    if (root == NULL)
        remark("Hint: %s holds the class %s, so it must lie at %s.class in a folder of the class path. "
               "`javac -d FOLDER` puts it there.",
               path, dotted, name);
    else
        suggest_class(hints,
                      reason != NULL ? reason
                                     : arena_format(hints->arena, "%s holds the class %s.", path, dotted),
                      class_path_with(hints, root), name);
    return true;
}

// The class files that the user may have meant: those on the class path, then those near the current folder.
typedef struct {
    StringList simple_names;
    StringList paths; // or, in a jar, the member's name
    StringList jars;  // NULL where it is not in one
} Candidates;

static void add_candidate(const Hints *hints, Candidates *candidates, const char *path, const char *jar)
{
    string_list_add(&candidates->simple_names, hints->arena,
                    without_suffix(hints, last_segment(path), ".class"));
    string_list_add(&candidates->paths, hints->arena, path);
    string_list_add(&candidates->jars, hints->arena, jar);
}

static void add_folder(const Hints *hints, Candidates *candidates, const char *folder)
{
    StringList files = {0};
    folder_find_files(hints->arena, *folder != '\0' ? folder : ".", ".class", SEARCH_LIMIT, &files);
    for (size_t i = 0; i < files.count; i++)
        add_candidate(hints, candidates, path_join(hints->arena, folder, files.items[i]), NULL);
}

static Candidates gather_candidates(const Hints *hints)
{
    Candidates candidates = {0};
    StringList elements = string_list_split(hints->arena, hints->options->class_path, ':');
    for (size_t i = 0; i < elements.count; i++) {
        if (is_folder(elements.items[i]) && !text_equals(elements.items[i], "."))
            add_folder(hints, &candidates, elements.items[i]);
    }
    for (const ClassPathEntry *entry = NULL; (entry = class_path_next(hints->class_path, entry)) != NULL;) {
        for (size_t i = 0; entry->jar != NULL && i < jar_member_count(entry->jar); i++) {
            const char *member = jar_member_name(entry->jar, hints->arena, i);
            if (text_ends_with(member, ".class") && !text_starts_with(member, "META-INF/"))
                add_candidate(hints, &candidates, member, entry->path);
        }
    }
    add_folder(hints, &candidates, "");
    return candidates;
}

static bool suggest_candidate(const Hints *hints, const Candidates *candidates, const char *simple_name)
{
    for (size_t i = 0; simple_name != NULL && i < candidates->paths.count; i++) {
        const char *path = candidates->paths.items[i];
        const char *jar = candidates->jars.items[i];
        if (!text_equals(candidates->simple_names.items[i], simple_name))
            continue;
        if (jar != NULL)
            suggest_class(hints, arena_format(hints->arena, "%s holds %s.", last_segment(jar), path),
                          hints->options->class_path, without_suffix(hints, path, ".class"));
        if (jar != NULL || suggest_file(hints, path, NULL))
            return true;
    }
    return false;
}

static bool belongs_before_class(const char *argument)
{
    return text_equals(argument, "-cp") || text_equals(argument, "-classpath") ||
           text_equals(argument, "--class-path") || text_equals(argument, "--list") ||
           text_equals(argument, "--check") || text_starts_with(argument, "--hex");
}

// Slips in the command as a whole, where the class's name is not what is wrong.
static bool explain_command(const Hints *hints)
{
    const Options *options = hints->options;
    const char *program = options->program;
    const char *next = options->arguments.count > 0 ? options->arguments.items[0] : "";
    bool is_jar = text_ends_with(program, ".jar") && access(program, F_OK) == 0;
    if (text_starts_with(program, "\u2013") || text_starts_with(program, "\u2014"))
        remark("Hint: %s starts with a typographic dash, as word processors write them. Type a hyphen.",
               program);
    else if (is_jar && text_ends_with(options->class_path, ".jar") && *next != '\0')
        remark(
            "Hint: the class path is one argument, with : between its jars. Put a * in quotes: -cp 'lib/*'");
    else if (is_jar)
        suggest_command(hints, "a jar is run with -jar.",
                        arena_format(hints->arena, "-jar %s", shell_word(hints, program)));
    else if (belongs_before_class(next))
        remark("Hint: put %s before the class. What follows the class is passed to its main method.", next);
    else if (path_is_source(program) && !text_ends_with(program, ".java") && access(program, F_OK) == 0)
        remark("Hint: %s is source code. Assemble or compile it, and then name the class.", program);
    else if (text_ends_with(program, ".main"))
        suggest_class(hints, "name the class, without its method.", options->class_path,
                      without_suffix(hints, program, ".main"));
    else
        return false;
    return true;
}

// Only the letters and digits, in lower case. The shell drops the \ of a Windows path that has no quotes.
static const char *bare_letters(const Hints *hints, const char *path)
{
    char *bare = copy(hints, path);
    char *end = bare;
    for (; *path != '\0'; path++) {
        if (strchr("./\\", *path) == NULL)
            *end++ = (char)tolower((unsigned char)*path);
    }
    *end = '\0';
    return bare;
}

// The source file near the current folder that was meant, or NULL. With `loosely`, it may lie in another
// folder or be spelled otherwise.
static const char *meant_source(const Hints *hints, const char *typed, bool loosely)
{
    StringList files = {0}, names = {0};
    folder_find_files(hints->arena, ".", ".java", SEARCH_LIMIT, &files);
    for (size_t i = 0; i < files.count; i++) {
        if (text_equals(bare_letters(hints, files.items[i]), bare_letters(hints, typed)))
            return files.items[i];
        string_list_add(&names, hints->arena, last_segment(files.items[i]));
    }
    const char *name = last_segment(text_replace(copy(hints, typed), '\\', '/'));
    const char *nearest = loosely ? spelling_nearest(name, &names) : NULL;
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i] == nearest)
            return files.items[i];
    }
    return NULL;
}

static const char *source_slip(const Hints *hints, const char *typed, const char *meant)
{
    if (strcasecmp(text_starts_with(typed, "./") ? typed + 2 : typed, meant) == 0)
        return "capital and small letters differ in the names of files.";
    if (text_equals(bare_letters(hints, typed), bare_letters(hints, meant)))
        return "on Linux the folders in a path are separated by / and not by \\.";
    return arena_format(hints->arena, "there is no %s, but there is %s.", typed, meant);
}

static bool suggest_source(const Hints *hints, bool loosely)
{
    const char *typed = hints->options->program;
    const char *meant = path_has_extension(typed, ".java") ? meant_source(hints, typed, loosely) : NULL;
    if (meant != NULL)
        suggest_command(hints, source_slip(hints, typed, meant), shell_word(hints, meant));
    return meant != NULL;
}

void hint_missing_source(const Options *options, Arena *arena, const char *source)
{
    Hints hints = {options, arena, NULL};
    const char *meant = meant_source(&hints, source, true);
    if (meant != NULL)
        remark("Hint: %s Did you mean %s?", source_slip(&hints, source, meant), shell_word(&hints, meant));
}

void hint_newer_syntax(const Options *options, Arena *arena, const char *source, const JdkHome *newer)
{
    remark("Hint: %s needs a newer Java than the JDK in use, which is %d.", source, options->jdk.release);
    remark("      JDK %d is installed, and compiles it: add --java-home=%s", newer->release,
           shell_word(&(Hints){.arena = arena}, newer->path));
}

void hint_source_launcher_limits(const Options *options, Arena *arena, const char *source,
                                 const Compiled *compiled)
{
    Hints hints = {options, arena, NULL};
    Contents text = contents_of_file(arena, source);
    StringList made = {0};
    folder_find_files(arena, compiled->folder, ".class", SEARCH_LIMIT, &made);
    if (text.bytes != NULL && text_starts_with((const char *)text.bytes, "\xef\xbb\xbf")) {
        remark(
            "Hint: %s starts with a byte order mark, which javac refuses. Save it as UTF-8 without one (not "
            "\"UTF-8 with BOM\").",
            source);
    } else if (made.count > compiled->classes.count && options->jdk.release < RELEASE_OF_MANY_SOURCES) {
        remark("Hint: before Java %d, a source file that is run cannot use the others beside it. Try:",
               RELEASE_OF_MANY_SOURCES);
        remark("    javac -d classes -sourcepath %s %s && minijvm -cp classes %s",
               shell_word(&hints, compiled->root), shell_word(&hints, source),
               shell_word(&hints, compiled->classes.items[0]));
    }
}

static void explain_missing_class(const Hints *hints, const char *name)
{
    static const char by_name[] = "name the class, not its file, and give its folder with -cp.";
    const char *program = hints->options->program;
    const char *stem = without_suffix(hints, program, ".class");
    if (explain_command(hints) || suggest_source(hints, false))
        return;
    if (suggest_file(hints, arena_format(hints->arena, "%s.class", stem),
                     strpbrk(program, "./") ? by_name : NULL))
        return;
    Candidates candidates = gather_candidates(hints);
    const char *simple_name = last_segment(name);
    const char *source = arena_format(hints->arena, "%s.java", stem);
    if (suggest_candidate(hints, &candidates, simple_name) || suggest_source(hints, true))
        return;
    if (access(source, F_OK) == 0)
        suggest_command(
            hints,
            arena_format(hints->arena, "%s has not been compiled. Run javac, or run the source.", source),
            shell_word(hints, source));
    else
        suggest_candidate(hints, &candidates, spelling_nearest(simple_name, &candidates.simple_names));
}

void hint_too_new(const Options *options, Arena *arena, int release)
{
    remark("Hint: the class was compiled for Java %d, and the JDK in use is %d. "
           "Compile it with `javac --release %d`, or use a newer JDK.",
           release, options->jdk.release, options->jdk.release);
    JdkHome home;
    if (jdk_home_find_release(arena, release, &home))
        remark("      JDK %d is installed: add --java-home=%s", home.release,
               shell_word(&(Hints){.arena = arena}, home.path));
}

static void explain_main(const Hints *hints, const ClassFile *file)
{
    const MethodInfo *found = NULL;
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        if (method->name == NULL || method->descriptor == NULL ||
            strcasecmp(method->name->text, "main") != 0 ||
            !is_method_descriptor((Utf8){method->descriptor->text, method->descriptor->length},
                                  file->major_version))
            continue;
        bool is_simple = method->name == symbol_of("main") && !(method->flags & ACC_PRIVATE) &&
                         (method->descriptor == symbol_of("([Ljava/lang/String;)V") ||
                          method->descriptor == symbol_of("()V"));
        bool is_classic = is_simple && method->descriptor != symbol_of("()V") &&
                          (method->flags & (ACC_PUBLIC | ACC_STATIC)) == (ACC_PUBLIC | ACC_STATIC);
        if (is_classic || (is_simple && hints->options->jdk.release >= RELEASE_OF_SIMPLE_MAIN))
            return;
        found = method;
    }
    if (found == NULL)
        return;
    Buffer text = {0};
    buffer_format(&text, "%s%s%s", found->flags & ACC_PUBLIC ? "public " : "",
                  found->flags & ACC_PRIVATE ? "private " : "", found->flags & ACC_STATIC ? "static " : "");
    descriptor_format_type(&text, descriptor_return_type(found->descriptor), NAMES_SIMPLE);
    buffer_format(&text, " %s", found->name->text);
    descriptor_format_arguments(&text, found->descriptor, NAMES_SIMPLE);
    remark("Hint: the class has `%s`. Make it `public static void main(String[] args)`.", text.bytes);
    buffer_free(&text);
}

static void explain_class(const Hints *hints, const ClassFile *file)
{
    const Options *options = hints->options;
    int release = file->major_version - JAVA_VERSION(0);
    if (release > options->jdk.release)
        hint_too_new(options, hints->arena, release);
    else if (file->minor_version != PREVIEW_MINOR_VERSION || options->preview)
        explain_main(hints, file);
}

static const char *class_path_advice(const char *path)
{
    if (strchr(path, ';') != NULL)
        return " On Linux its parts are separated by : and not by ;.";
    if (strchr(path, '*') != NULL)
        return " A * stands alone, for every jar in a folder: -cp 'lib/*'";
    return *path == '~' ? " The shell left the ~ as it is: write $HOME." : "";
}

static void report_class_path(const Hints *hints)
{
    for (const ClassPathEntry *entry = NULL; (entry = class_path_next(hints->class_path, entry)) != NULL;) {
        if (entry->error != NULL)
            remark("Hint: this part of the class path was passed over: %s", entry->error);
        else if (!entry->from_manifest && access(entry->path, F_OK) != 0)
            remark("Hint: the class path names %s, which does not exist.%s", entry->path,
                   class_path_advice(entry->path));
    }
}

static void explain(const Hints *hints, const char *main_class)
{
    const char *stem = without_suffix(hints, without_suffix(hints, main_class, ".class"), ".java");
    stem =
        without_suffix(hints, without_suffix(hints, stem, "/"), "."); // as the shell's completion leaves them
    const char *name = text_replace(copy(hints, stem), '.', '/');
    const ClassPathEntry *entry;
    Contents contents = class_path_read_class(hints->class_path, hints->arena, name, &entry);
    const ClassFile *file = parse(hints, contents);
    const char *fault = contents.bytes != NULL ? tools_explain_format(hints->arena, contents) : NULL;
    if (contents.error != NULL) {
        remark("Hint: %s", contents.error);
    } else if (fault != NULL) {
        fprintf(stderr, "Hint: %s\n", fault);
    } else if (contents.bytes != NULL && file == NULL) {
        remark("Hint: the class file is damaged. `minijvm --hex` shows where.");
    } else if (file != NULL && text_equals(file->name->text, name) && text_equals(stem, main_class)) {
        explain_class(hints, file);
    } else {
        report_class_path(hints);
        if (hints->options->mode == LAUNCH_CLASS)
            explain_missing_class(hints, name);
    }
}

static bool manifest_lacks_line_end(const Jar *jar, Arena *arena)
{
    Contents manifest = jar_read(jar, arena, "META-INF/MANIFEST.MF", 0);
    return manifest.bytes != NULL && manifest.length > 0 && manifest.bytes[manifest.length - 1] != '\n' &&
           manifest.bytes[manifest.length - 1] != '\r';
}

static const Options *launch_in_doubt;

void hint_if_launch_fails(const Options *options)
{
    launch_in_doubt = options;
}

void hint_at_exit(int status)
{
    const Options *options = launch_in_doubt;
    if (options == NULL || status != 1)
        return;
    Arena arena = {.scratch = true};
    Hints hints = {options, &arena, class_path_new(options->class_path, options->jdk.release)};
    const char *main_class = options->mode == LAUNCH_CLASS ? options->program : NULL;
    const ClassPathEntry *entry =
        options->mode == LAUNCH_JAR ? class_path_next(hints.class_path, NULL) : NULL;
    const Jar *jar = entry != NULL ? entry->jar : NULL;
    if (jar != NULL)
        main_class = manifest_value(jar_manifest(jar), NULL, "Main-Class");
    if (text_ends_with(options->program, "\r"))
        remark("Hint: the command ends in a carriage return. Save its script with Unix line ends (LF).");
    else if (main_class != NULL)
        explain(&hints, main_class);
    else if (entry != NULL && entry->error != NULL)
        remark("Hint: %s", entry->error);
    else if (jar != NULL && jar_manifest(jar) != NULL && jar_manifest(jar)->malformed)
        remark("Hint: a line of its manifest is not of the form `Name: value`.");
    else if (jar != NULL && manifest_lacks_line_end(jar, &arena))
        remark("Hint: the last line of its manifest does not count, because it has no line end.");
    else if (jar != NULL)
        remark("Hint: the jar does not say which class to run. Name one: minijvm -cp %s CLASS",
               shell_word(&hints, options->program));
    class_path_free(hints.class_path);
    arena_release(&arena);
}
