// Links string concatenation, in StringConcatFactory's place, to C code that measures the pieces and then
// makes the string in one allocation.
#include "intrinsics/call_sites/linkers.h"

#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/frame.h"
#include "runtime/java_string.h"
#include "runtime/text/string_value_of.h"

#include <alloca.h>

enum { TAG_ARGUMENT = 1, TAG_CONSTANT = 2, MAX_SLOTS = 200, MAX_QUICK_SLOTS = 24 };

// The appendix is an int[] that holds the address of one of these.
typedef struct {
    int32_t count;
    int32_t coder;  // of the constant text
    int64_t length; // likewise
    Text prefix;
    struct {
        char type;
        uint8_t slot;
        Text suffix; // the constant text up to the next argument
    } arguments[];
} Recipe;

static const Recipe *recipe_of(Ref appendix)
{
    return widen(*ARRAY_ELEMENTS(Narrow, appendix));
}

static inline void fill(Text to, const Recipe *recipe, const ValueText *pieces)
{
    int32_t index = text_put(to, 0, recipe->prefix);
    for (int i = 0; i < recipe->count; i++)
        index = text_put(to, text_put(to, index, pieces[i].text), recipe->arguments[i].suffix);
}

static bool try_concat(Thread *thread, Slot *args, Ref appendix)
{
    const Recipe *recipe = recipe_of(appendix);
    ValueText pieces[MAX_QUICK_SLOTS];
    int64_t length = recipe->length;
    int coder = recipe->coder;
    for (int i = 0; i < recipe->count; i++) {
        if (!string_value_of(&pieces[i], recipe->arguments[i].type, args[recipe->arguments[i].slot]))
            return false;
        length += pieces[i].text.length;
        coder |= pieces[i].text.coder;
    }
    Text to;
    Ref string = string_try_allocate(thread, length, coder, &to);
    if (string == 0)
        return false;
    fill(to, recipe, pieces);
    args[0].ref = string;
    return true;
}

// An intrinsic is not told its method, so there is one for each place that the appendix can have.
// clang-format off
#define SLOT_COUNTS(X) \
    X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15) X(16) X(17) \
    X(18) X(19) X(20) X(21) X(22) X(23)
// clang-format on
#define DEFINE_INTRINSIC(slots)                                                                              \
    static bool try_concat_##slots(Thread *thread, Slot *args)                                               \
    {                                                                                                        \
        return try_concat(thread, args, args[slots].ref);                                                    \
    }
#define NAME_INTRINSIC(slots) try_concat_##slots,
SLOT_COUNTS(DEFINE_INTRINSIC)
static Intrinsic *const intrinsics[MAX_QUICK_SLOTS] = {SLOT_COUNTS(NAME_INTRINSIC)};

// The JDK's own helper calls toString, so that a stack trace from there reads as under java.
static bool stringify(Thread *thread, char type, Slot value, Handle string)
{
    Slot result;
    bool done = type == 'L' ? call_static(thread, JDK_STRING_OF, &result, value.ref)
                            : call_static(thread, "java/lang/String", "valueOf",
                                          type == 'F' ? "(F)Ljava/lang/String;" : "(D)Ljava/lang/String;",
                                          &result, type == 'F' ? value.f : value.d);
    *string = done ? result.ref : 0;
    return done;
}

static Slot concat(Thread *thread, Slot *args)
{
    const Recipe *recipe = frame_top_method(thread)->native_data;
    ValueText *pieces = alloca(sizeof(ValueText) * recipe->count + 1);
    Handle strings = thread->handle_top; // for each argument: the string that holds its text, or null
    int64_t length = recipe->length;
    int coder = recipe->coder;
    for (int i = 0; i < recipe->count; i++) {
        Slot value = args[recipe->arguments[i].slot];
        char type = recipe->arguments[i].type;
        handle_new(thread, 0);
        if (!string_value_of(&pieces[i], type, value)) {
            if (!stringify(thread, type, value, &strings[i]))
                return (Slot){0};
            pieces[i].text = text_of(strings[i]);
        } else {
            strings[i] = pieces[i].string;
        }
        length += pieces[i].text.length;
        coder |= pieces[i].text.coder;
    }
    if (length << coder > INT32_MAX) {
        throw_new(thread, "java/lang/OutOfMemoryError", "Overflow: String length out of range");
        return (Slot){0};
    }
    Handle value = handle_new(thread, array_new(thread, jdk.byte_array_class, (int32_t)(length << coder)));
    Ref string = *value == 0 ? 0 : object_new(thread, jdk.string_class);
    if (string == 0)
        return (Slot){0};
    for (int i = 0; i < recipe->count; i++)
        if (strings[i] != 0)
            pieces[i].text = text_of(strings[i]); // it may have moved
    fill((Text){ARRAY_ELEMENTS(uint8_t, *value), (int32_t)length, coder}, recipe, pieces);
    OBJECT_FIELD(uint8_t, string, STRING_CODER_OFFSET) = (uint8_t)coder;
    object_set_ref(string, STRING_VALUE_OFFSET, *value);
    return (Slot){.ref = string};
}

// Moves the modified UTF-8 in `pending` to the recipe's arena.
static bool take_constant(Thread *thread, Arena *arena, Recipe *recipe, Buffer *pending)
{
    Text *constant = recipe->count == 0 ? &recipe->prefix : &recipe->arguments[recipe->count - 1].suffix;
    Ref string = string_from_utf8(thread, buffer_text(pending), pending->length);
    if (string == 0)
        return false;
    *constant = text_of(string);
    constant->bytes = arena_copy(arena, constant->bytes, text_size(*constant));
    recipe->length += constant->length;
    recipe->coder |= constant->coder;
    pending->length = 0;
    return true;
}

static bool parse_recipe(Thread *thread, const DynamicSite *site, Recipe *recipe, Buffer *pending)
{
    const ClassFile *file = site->user->file;
    Arena *arena = &site->user->loader->arena;
    Utf8 text = pool_string(file, site_argument(site, 0, CONSTANT_String));
    const char *type = site->descriptor->text + 1;
    size_t position = 1;
    int slot = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == TAG_CONSTANT) {
            Utf8 constant = pool_string(file, site_argument(site, position++, CONSTANT_String));
            if (constant.bytes == NULL)
                return false;
            buffer_append(pending, constant.bytes, constant.length);
        } else if (text.bytes[i] == TAG_ARGUMENT) {
            if (*type == ')' || !take_constant(thread, arena, recipe, pending))
                return false;
            recipe->arguments[recipe->count].type = *type == '[' ? 'L' : *type;
            recipe->arguments[recipe->count++].slot = (uint8_t)slot;
            slot += kind_slots(*type);
            type = descriptor_skip(type);
        } else {
            buffer_append_byte(pending, text.bytes[i]);
        }
    }
    return text.bytes != NULL && *type == ')' && position == site->bootstrap.argument_count &&
           take_constant(thread, arena, recipe, pending);
}

Method *call_site_link_concat(Thread *thread, const DynamicSite *site, Handle appendix)
{
    const char *result = descriptor_return_type(site->descriptor);
    int slots = descriptor_argument_slots(site->descriptor);
    Signature signature; // loaded only for its errors
    if (slots > MAX_SLOTS || strcmp(result, "Ljava/lang/String;") != 0 ||
        !call_site_load_signature(thread, site->user, site->descriptor, &signature))
        return NULL;
    Recipe *recipe =
        arena_allocate(&site->user->loader->arena, sizeof(Recipe) + slots * sizeof(recipe->arguments[0]));
    Buffer pending = {0};
    bool parsed = parse_recipe(thread, site, recipe, &pending);
    buffer_free(&pending);
    if (!parsed)
        return NULL;
    // "" + true is the literal.
    if (recipe->count == 1 && recipe->length == 0 && recipe->arguments[0].type == 'Z')
        return jdk_find_method("java/lang/String", "valueOf", site->descriptor->text);

    *appendix = array_new(thread, class_array_of(class_primitive('I')), 1);
    if (*appendix == 0)
        return NULL;
    *ARRAY_ELEMENTS(Narrow, *appendix) = narrow(recipe);
    SCRATCH_ARENA(scratch);
    const char *descriptor = arena_format(&scratch, "%.*s[I)%s", (int)(result - 1 - site->descriptor->text),
                                          site->descriptor->text, result);
    Method *target = call_site_make_method(site->user, site->name, symbol_of_in(&scratch, descriptor),
                                           ACC_PRIVATE | ACC_STATIC);
    target->native = concat;
    target->native_data = recipe;
    target->intrinsic = slots < MAX_QUICK_SLOTS ? intrinsics[slots] : NULL;
    return target;
}
