// Reads the teacher's tests, however an editor has saved them.
#include "tools/conform/files.h"
#include "tools/conform/grade/course.h"

#include <ctype.h>

static const char expected_ending[] = ".expected";

// False if there is no such file.
static bool read_plain(Buffer *plain, const char *path)
{
    Buffer saved = {0};
    if (!file_append_to(&saved, path))
        return false;
    if (text_starts_with(buffer_text(&saved), "\xff\xfe") ||
        text_starts_with(buffer_text(&saved), "\xfe\xff"))
        give_up("%s is in UTF-16, as PowerShell's > writes: save it as UTF-8", path);
    text_append_plain(plain, buffer_text(&saved), saved.length);
    buffer_free(&saved);
    return true;
}

// Words with white space between them, where quotes keep spaces. Unlike a shell, it expands nothing.
static Words read_arguments(const char *path)
{
    Buffer text = {0}, word = {0};
    Words arguments = {0};
    read_plain(&text, path);
    for (const char *next = buffer_text(&text); *(next += strspn(next, " \t\r\n")) != '\0';) {
        for (; *next != '\0' && !isspace((unsigned char)*next); next++) {
            const char *close = *next == '"' || *next == '\'' ? strchr(next + 1, *next) : next;
            if (close == NULL)
                give_up("%s has a %c that is never closed", path, *next);
            buffer_append(&word, next + (close > next), close > next ? close - next - 1 : 1);
            next = close;
        }
        words_add(&arguments, text_from_buffer(&word));
    }
    buffer_free(&text);
    return arguments;
}

static bool is_test_part(const char *file)
{
    return text_ends_with(file, expected_ending) || text_ends_with(file, ".stdin") ||
           text_ends_with(file, ".args") || text_ends_with(file, ".status");
}

static GradeTest read_test(const char *name, Words all_files, const char *input_copy)
{
    const char *stem = path_join(options.grade, name);
    GradeTest test = {.name = name, .arguments = read_arguments(text_format("%s.args", stem)), .status = -1};
    read_plain(&test.expected, text_format("%s%s", stem, expected_ending));
    check_read_status(stem, &test.status);
    Buffer input = {0};
    if (read_plain(&input, text_format("%s.stdin", stem))) {
        test.input = input_copy;
        file_store(input_copy, buffer_text(&input), input.length);
    }
    buffer_free(&input);

    Words named = {0};
    for (size_t i = 0; i < all_files.count; i++) {
        const char *file = all_files.items[i], *path = path_join(options.grade, file);
        const char *ending = text_after(file, text_format("%s.", name));
        if (is_test_part(file))
            continue;
        if (ending != NULL && strpbrk(ending, "./") == NULL)
            words_add(&test.files, path);
        else if (words_contain(test.arguments, basename(file)) &&
                 text_equals(path_parent(path), path_parent(stem)))
            words_add(&named, path);
    }
    if (options.compiler.count > 0 && test.files.count != 1)
        give_up("--compiler needs one source beside %s%s, such as %s.tig, but there are %zu", stem,
                expected_ending, basename(name), test.files.count);
    words_add_all(&test.files, named);
    return test;
}

GradeTests course_read_tests(const char *workspace)
{
    Words files = folder_files(options.grade);
    const char *submissions = path_real(options.paths.items[0]), *root = path_real(options.grade);
    GradeTests tests = {0};
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (path_lies_within(path_join(root, file), submissions) || strstr(file, "__MACOSX/") != NULL)
            continue;
        if (text_ends_with(file, ".expected.txt"))
            give_up("%s is no test, since an editor has added .txt: rename it",
                    path_join(options.grade, file));
        if (!text_ends_with(file, expected_ending))
            continue;
        const char *name = text_format("%.*s", (int)(strlen(file) - strlen(expected_ending)), file);
        GradeTest test = read_test(name, files, text_format("%s/%zu.stdin", workspace, i));
        LIST_ADD(tests) = test;
    }
    if (tests.count == 0)
        give_up("found no NAME%s in %s", expected_ending, options.grade);
    return tests;
}
