// The views of class files, on seeded damage to the JDK's classes.
#include "unit.h"

#include "archive/image.h"
#include "tools/inspect/hex/caption.h"
#include "tools/inspect/views.h"
#include "util/basics.h"

#include <stdlib.h>

static void follow_leaf(const Caption *caption, void *context)
{
    uint32_t *offset = context;
    if (caption->part->offset != *offset)
        ck_abort_msg("%s is at %u, not at %u", caption->name.bytes, caption->part->offset, *offset);
    if (caption->part->first == NULL)
        *offset += caption->part->length;
}

// Returns whether a fault was found.
static bool check_views(Arena *arena, const uint8_t *bytes, size_t length)
{
    Anatomy anatomy = anatomy_of(arena, bytes, length);
    uint32_t covered = 0;
    captions_visit(&anatomy, follow_leaf, &covered);
    ck_assert_uint_eq(covered, length);
    ck_assert_uint_le(anatomy.fault_offset, length);

    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    list_class(&(ListRequest){.out = out, .on_terminal = true}, arena, "A.class", &anatomy);
    hex_print(out, false, "A.class", &anatomy);
    ck_assert_int_eq(fclose(out), 0);
    for (size_t i = 0; i < size; i++) {
        if ((uint8_t)text[i] < ' ' && text[i] != '\n')
            ck_abort_msg("the control character %d was written", text[i]);
    }
    free(text);
    return anatomy.fault != NULL;
}

static Contents sample(Arena *arena, size_t number)
{
    static const char *const samples[][2] = {{"java.base", "java/util/function/Function"},
                                             {"java.base", "java/lang/Deprecated"},
                                             {"java.base", "java/time/Month"},
                                             {"java.base", "java/util/Map$Entry"},
                                             {"java.base", "java/lang/constant/ConstantDesc"},
                                             {"java.logging", "module-info"}};
    static const Image *image;
    const char *error = NULL;
    if (image == NULL)
        image = image_open(arena, JAVA_HOME, &error);
    ck_assert_pstr_eq(error, NULL);
    const char *const *names = samples[number % COUNT_OF(samples)];
    return image_read_class(image, arena, names[0], names[1]);
}

TEST(a_file_cut_anywhere_is_faulty_and_still_covered)
{
    Arena arena = {.scratch = true};
    Contents class = sample(&arena, 1);
    ck_assert(!check_views(&arena, class.bytes, class.length));
    for (size_t length = 0; length < class.length; length++)
        ck_assert(check_views(&arena, arena_copy(&arena, class.bytes, length), length));
    arena_release(&arena);
}

TEST(any_damage_leaves_the_file_covered_and_the_output_plain_text)
{
    for (size_t round = 0; round < 1500; round++) {
        Arena arena = {.scratch = true};
        Contents class = sample(&arena, round);
        uint8_t *bytes = (uint8_t *)class.bytes;
        for (uint64_t count = 1 + unit_random_below(3); count > 0; count--)
            bytes[unit_random_below(class.length)] = (uint8_t)unit_random_below(round % 5 == 0 ? 256 : 24);
        check_views(&arena, bytes, class.length);
        arena_release(&arena);
    }
}
