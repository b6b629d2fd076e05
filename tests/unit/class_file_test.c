// The parser, the format checks and the verifier, on the JDK's classes and on seeded damage to them.
#include "unit.h"

#include "support/flow_audit.h"
#include "tools/inspect/check/library.h"

#include <string.h>

static Arena arena = {.scratch = true};
static ClassLibrary library = {.arena.scratch = true};

static Contents jdk_class(const char *name)
{
    const char *error = NULL;
    if (library.image == NULL) {
        library.image = image_open(&arena, JAVA_HOME, &error);
        library.class_path = class_path_new("/nonexistent", 0);
    }
    ck_assert_pstr_eq(error, NULL);
    return image_read_class(library.image, &arena, NULL, name);
}

static const ClassFile *load(Arena *into, const uint8_t *bytes, size_t length, ClassFileError *error)
{
    return class_file_load(into, bytes, length, &(ClassFileOptions){.label = "A", .newest_version = 99},
                           error);
}

// The error after `count` bytes at `offset` are replaced.
static const char *error_with(size_t offset, const char *replacement, size_t count)
{
    Contents class = jdk_class("java/lang/Void");
    memcpy((uint8_t *)class.bytes + offset, replacement, count);
    ClassFileError error;
    ck_assert_ptr_null(load(&arena, class.bytes, class.length, &error));
    return arena_format(&arena, "%s: %s", basename(error.class_name), error.message);
}

TEST(faults_in_the_header_are_worded_as_by_java)
{
    ck_assert_str_eq(error_with(0, "PK\3\4", 4),
                     "ClassFormatError: Incompatible magic value 1347093252 in class file A");
    ck_assert_str_eq(error_with(4, "\0\0\0\x2c", 4), "UnsupportedClassVersionError: A (class file version "
                                                     "44.0) was compiled with an invalid major version");
    ck_assert_str_eq(error_with(8, "\0\0", 2),
                     "ClassFormatError: Illegal constant pool size 0 in class file A");
    ck_assert_str_eq(error_with(10, "\2", 1), "ClassFormatError: Unknown constant tag 2 in class file A");
}

TEST(a_class_must_have_exactly_its_length)
{
    Contents class = jdk_class("java/lang/Boolean");
    ClassFileError error;
    for (size_t length = 0; length < class.length; length++) {
        Arena scratch = {.scratch = true};
        if (load(&scratch, class.bytes, length, &error) != NULL ||
            strcmp(error.message, "Truncated class file") != 0)
            ck_abort_msg("%zu bytes: %s", length, error.message);
        arena_release(&scratch);
    }
    ck_assert_ptr_nonnull(load(&arena, class.bytes, class.length, &error));
    ck_assert_ptr_null(load(&arena, class.bytes, class.length + 1, &error));
    ck_assert_str_eq(error.message, "Extra bytes at the end of class file java/lang/Boolean");
}

static const KnownClass *find(void *context, Symbol name)
{
    (void)context;
    return library_find(&library, name);
}

static bool expect_explanation(void *count, const VerifyFault *fault)
{
    if (strstr(fault->message, fault->code) == NULL || strstr(fault->message, "\n    fix:") == NULL)
        ck_abort_msg("unexplained: %s", fault->message);
    ++*(int *)count;
    return true;
}

// What the verifier accepts, the translator relies on.
TEST(a_damaged_class_is_rejected_with_a_reason_or_is_sound)
{
    const Contents originals[] = {jdk_class("java/util/ArrayDeque"), jdk_class("java/io/PipedInputStream"),
                                  jdk_class("java/util/Random"), jdk_class("java/io/StreamTokenizer")};
    int faults = 0;
    int accepted = 0;
    for (int round = 0; round < 4000; round++) {
        Arena scratch = {.scratch = true};
        Contents class = originals[round % 4];
        uint8_t *bytes = arena_copy(&scratch, class.bytes, class.length);
        bytes[7] = round % 8 < 4 ? bytes[7] : JAVA_VERSION(5);
        bytes[class.length - 1 - unit_random_below(class.length / (1 + round % 3))] = (uint8_t)unit_random();
        ClassFileError error;
        const ClassFile *file = load(&scratch, bytes, class.length, &error);
        KnownClass known = file != NULL ? library_describe(&library, file, "jrt:/") : (KnownClass){0};
        bool sound = file != NULL && verify_methods(&known, &(VerifyClient){find, expect_explanation, &faults,
                                                                            .trust_missing_classes = false});
        for (size_t i = 0; sound && i < file->method_count; i++) {
            const MethodInfo *method = &file->methods[i];
            const char *fault =
                method->code != NULL ? flow_audit(flow_analyze(&scratch, file, method)) : NULL;
            if (fault != NULL)
                ck_abort_msg("round %d, %s: %s", round, method->name->text, fault);
        }
        accepted += sound;
        arena_release(&scratch);
    }
    ck_assert_int_gt(faults, 200);
    ck_assert_int_gt(accepted, 100);
}
