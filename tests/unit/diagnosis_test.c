// Which field --hex blames for damage, and which oddities it lets pass.
#include "unit.h"

#include "tools/inspect/hex/diagnosis.h"
#include "tools/inspect/views.h"
#include "util/c_string.h"

#include <stdlib.h>

static Arena arena = {.scratch = true};

static Contents lesson(const char *name)
{
    Contents class = contents_of_file(&arena, arena_format(&arena, BUILD_DIR "/%s.class", name));
    ck_assert_ptr_nonnull(class.bytes);
    return class;
}

static Anatomy diagnose(Contents class)
{
    ClassLibrary library = library_open(&(Targets){.class_path = ""});
    Anatomy anatomy = diagnosis_of(&library, &(TargetClass){"A.class", class.bytes, class.length, &arena});
    library_close(&library);
    return anatomy;
}

static Contents with_byte(Contents class, uint32_t offset, uint8_t byte)
{
    uint8_t *bytes = arena_copy(&arena, class.bytes, class.length);
    bytes[offset] = byte;
    return (Contents){.bytes = bytes, .length = class.length};
}

static const Part *field_at(const Part *parent, uint32_t offset)
{
    for (const Part *part = parent->first; part != NULL; part = part->next) {
        if (offset - part->offset < part->length)
            return field_at(part, offset);
    }
    return parent;
}

static uint32_t offset_of(Contents class, const char *bytes, size_t length)
{
    const uint8_t *found = memmem(class.bytes, class.length, bytes, length);
    ck_assert_ptr_nonnull(found);
    return (uint32_t)(found - class.bytes);
}

static void check_every_byte(int change)
{
    Contents class = lesson("JavapTest");
    const Part *sound = diagnose(class).root;
    for (uint32_t offset = 0; offset < class.length; offset++) {
        Anatomy anatomy = diagnose(with_byte(class, offset, class.bytes[offset] ^ change));
        if (anatomy.fault == NULL || anatomy.vm_accepts)
            continue;
        const Part *damaged = field_at(sound, offset);
        const Part *blamed = field_at(sound, anatomy.fault_offset);
        // If a variable's range ends too late, nothing tells whether its start is wrong or its length.
        bool is_either = damaged->next == blamed || blamed->next == damaged;
        ck_assert_msg(blamed == damaged || (is_either && strstr(anatomy.fault, "Invalid length") != NULL),
                      "at %u: %s", offset, anatomy.fault);
        ck_assert_msg(strstr(anatomy.fault, "needed") != NULL, "%s", anatomy.fault);
        ck_assert_ptr_null(strstr(anatomy.fault, "<Unknown>"));
    }
}

TEST(the_field_is_blamed_whose_lowest_bit_is_flipped)
{
    check_every_byte(0x01);
}

TEST(the_field_is_blamed_whose_byte_is_inverted)
{
    check_every_byte(0xff);
}

TEST(a_fault_says_what_was_needed_and_found)
{
    Anatomy anatomy = diagnose(with_byte(lesson("JavapTest"), 12, 4));
    ck_assert_str_eq(anatomy.fault,
                     "class_index is #4 where another value is needed, such as #2. As it is: class_index "
                     "must name an entry of the kind Class, but #4 is of the kind Utf8");
}

TEST(what_only_the_verifier_sees_is_shown_at_its_instruction)
{
    Contents class = lesson("Fact");
    uint32_t get_static = offset_of(class, "\xb2\x00", 2);
    uint32_t jump = offset_of(class, "\xa3\x00", 2);
    uint32_t changes[][2] = {{get_static, 4}, {jump, 100}};
    for (size_t i = 0; i < 2; i++) {
        Anatomy anatomy = diagnose(with_byte(class, changes[i][0] + 2, changes[i][1]));
        ck_assert(text_starts_with(anatomy.fault, "the verifier rejects Fact."));
        ck_assert_uint_eq(anatomy.fault_offset, changes[i][0]);
    }
}

TEST(a_malformed_attribute_that_the_vm_passes_over_is_shown_as_bytes)
{
    // The class's last attribute, SourceFile, is renamed Code, which means nothing there.
    Contents class = lesson("JavapTest");
    const Part *code =
        part_at(part_named(part_at(part_named(diagnose(class).root, "methods"), 0), "attributes"), 0);
    Anatomy anatomy = diagnose(with_byte(class, class.length - 7, code->first->value));
    ck_assert_pstr_eq(anatomy.fault, NULL);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    list_class(&(ListRequest){.out = out}, &arena, "A.class", &anatomy);
    hex_print(out, false, "A.class", &anatomy);
    ck_assert_int_eq(fclose(out), 0);
    ck_assert_ptr_nonnull(strstr(text, "Code: length = 0x2"));
    ck_assert_ptr_nonnull(strstr(text, "info = 2 bytes  // malformed, but the JVM does not read it"));
    free(text);
}

TEST(the_format_checks_word_these_faults_as_java_does)
{
    Contents class = lesson("JavapTest");
    Anatomy anatomy = diagnose(with_byte(class, offset_of(class, "/String;)V", 10), '.'));
    ck_assert(text_ends_with(
        anatomy.fault,
        "Class name is empty or contains illegal character in descriptor in class file JavapTest"));
    // The last local variable, c, is given the start, the length, the name and the slot of the one before it.
    uint8_t *bytes = arena_copy(&arena, class.bytes, class.length);
    memcpy(bytes + class.length - 20, bytes + class.length - 30, 10);
    anatomy = diagnose((Contents){.bytes = bytes, .length = class.length});
    ck_assert(text_ends_with(
        anatomy.fault, "Duplicated LocalVariableTable attribute entry for 'b' in class file JavapTest"));
}
