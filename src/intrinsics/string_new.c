// Intrinsics that make strings, and take them apart.
#include "intrinsics/intrinsic.h"

LAYOUT(locale, "java/util/Locale", "Lsun/util/locale/BaseLocale;", baseLocale);
LAYOUT(base_locale, "sun/util/locale/BaseLocale", STRING, language);

// args[0] is the string itself, which stands for the whole of it.
static inline bool give_part(Thread *thread, Slot *args, Text text, int32_t start, int32_t end)
{
    if (start == 0 && end == text.length && end != 0)
        return true;
    return range_fits(start, end - start, text.length) &&
           give_text(thread, args, text_slice(text, start, end - start));
}

INTRINSIC(substring)
{
    return give_part(thread, args, text_of(args[0].ref), args[1].i, args[2].i);
}

INTRINSIC(substring_from)
{
    Text text = text_of(args[0].ref);
    return give_part(thread, args, text, args[1].i, text.length);
}

INTRINSIC(trim)
{
    Text text = text_of(args[0].ref);
    int32_t start = 0, end = text.length;
    while (start < end && text_at(text, start) <= ' ')
        start++;
    while (start < end && text_at(text, end - 1) <= ' ')
        end--;
    return give_part(thread, args, text, start, end);
}

INTRINSIC(concat)
{
    if (args[1].ref == 0)
        return false;
    Text first = text_of(args[0].ref), second = text_of(args[1].ref), to;
    if (second.length == 0)
        return true;
    Ref string =
        string_try_allocate(thread, (int64_t)first.length + second.length, first.coder | second.coder, &to);
    if (string != 0)
        text_put(to, text_put(to, 0, first), second);
    return give_new(args, string);
}

// String.join(prefix, suffix, delimiter, elements, size), which StringJoiner and Collectors.joining call.
INTRINSIC(join)
{
    int32_t count = args[4].i;
    if (args[0].ref == 0 || args[1].ref == 0 || args[2].ref == 0 || !array_has_range(args[3].ref, 0, count))
        return false;
    Text prefix = text_of(args[0].ref), suffix = text_of(args[1].ref), delimiter = text_of(args[2].ref), to;
    const Ref *elements = ARRAY_ELEMENTS(Ref, args[3].ref);
    int64_t length = (int64_t)prefix.length + suffix.length;
    int coder = prefix.coder | suffix.coder | (count > 1 ? delimiter.coder : STRING_LATIN1);
    for (int32_t i = 0; i < count; i++) {
        Text element = text_of(elements[i]);
        if (elements[i] == 0)
            return false;
        length += (int64_t)element.length + (i > 0 ? delimiter.length : 0);
        coder |= element.coder;
    }
    Ref string = string_try_allocate(thread, length, coder, &to);
    if (string == 0)
        return false;
    int32_t index = text_put(to, 0, prefix);
    for (int32_t i = 0; i < count; i++) {
        Text element = text_of(elements[i]);
        int32_t gap = i > 0 ? delimiter.length : 0;
        // A StringJoiner that threads share may change under us.
        if ((int64_t)index + gap + element.length + suffix.length > length)
            return false;
        index = text_put(to, text_put(to, index, text_slice(delimiter, 0, gap)), element);
    }
    text_put(to, index, suffix);
    return give_ref(args, string);
}

static bool replace_text(Thread *thread, Slot *args, Text old, Text new)
{
    Text text = text_of(args[0].ref), to;
    if (old.length == 0 || text.coder != STRING_LATIN1)
        return false;
    int64_t count = 0;
    for (int32_t at = 0; (at = text_find(text, old, at)) >= 0; at += old.length)
        count++;
    if (count == 0 || (old.length == 1 && text_compare(old, new) == 0))
        return true;
    int64_t length = text.length + count * (new.length - old.length);
    Ref string = length == 0 ? 0 : string_try_allocate(thread, length, new.coder, &to);
    if (string == 0)
        return false;
    int32_t read = 0, written = 0;
    for (int32_t at; (at = text_find(text, old, read)) >= 0; read = at + old.length)
        written = text_put(to, text_put(to, written, text_slice(text, read, at - read)), new);
    text_put(to, written, text_slice(text, read, text.length - read));
    return give_ref(args, string);
}

INTRINSIC(replace)
{
    return is_string(args[1].ref) && is_string(args[2].ref) &&
           replace_text(thread, args, text_of(args[1].ref), text_of(args[2].ref));
}

INTRINSIC(replace_char)
{
    Text text = text_of(args[0].ref), to;
    int32_t old = args[1].i, new = args[2].i;
    if (text.coder != STRING_LATIN1 || (uint32_t)(old | new) > 0xff)
        return false;
    if (old == new || text_find_char(text, (uint16_t)old, 0) < 0)
        return true;
    Ref string = string_try_allocate(thread, text.length, STRING_LATIN1, &to);
    for (int32_t i = 0; string != 0 && i < text.length; i++)
        to.bytes[i] = text.bytes[i] == old ? (uint8_t) new : text.bytes[i];
    return give_new(args, string);
}

// Turkish, Azerbaijani and Lithuanian have case rules of their own.
static bool has_usual_cases(Ref in_locale)
{
    if (in_locale == 0 || !locale_known() || !base_locale_known())
        return false;
    Text name = text_of(object_get_ref(object_get_ref(in_locale, locale.baseLocale), base_locale.language));
    const char *code = (const char *)name.bytes;
    return name.length != 2 ||
           (memcmp(code, "tr", 2) != 0 && memcmp(code, "az", 2) != 0 && memcmp(code, "lt", 2) != 0);
}

// Flips the case of the 26 letters from `first`, in a string that is all ASCII.
static inline bool change_case(Thread *thread, Slot *args, unsigned first)
{
    Text text = text_of(args[0].ref), to;
    if (text.coder != STRING_LATIN1 || text_count_below(text, 0x80) != text.length ||
        !has_usual_cases(args[1].ref))
        return false;
    int32_t unchanged = 0;
    while (unchanged < text.length && text.bytes[unchanged] - first >= 26)
        unchanged++;
    if (unchanged == text.length)
        return true;
    Ref string = string_try_allocate(thread, text.length, STRING_LATIN1, &to);
    for (int32_t i = 0; string != 0 && i < text.length; i++)
        to.bytes[i] = text.bytes[i] - first < 26 ? text.bytes[i] ^ ('a' ^ 'A') : text.bytes[i];
    return give_new(args, string);
}

INTRINSIC(to_lower_case)
{
    return change_case(thread, args, 'A');
}

INTRINSIC(to_upper_case)
{
    return change_case(thread, args, 'a');
}

enum { WHITE_SPACE_RUN = -1, OTHER_PATTERN = -2 };

// The one character that `pattern` matches, or one of the values above.
static int32_t separator_of(Text pattern)
{
    static const char special[] = ".$|()[{^?*+\\";
    if (pattern.coder != STRING_LATIN1 || pattern.length == 0)
        return OTHER_PATTERN;
    bool is_special = memchr(special, pattern.bytes[pattern.length - 1], sizeof special - 1) != NULL;
    if (pattern.length == 1 && !is_special)
        return pattern.bytes[0];
    if (pattern.length == 2 && pattern.bytes[0] == '\\' && is_special)
        return pattern.bytes[1];
    return text_compare(pattern, TEXT_LITERAL("\\s+")) == 0 ? WHITE_SPACE_RUN : OTHER_PATTERN;
}

static inline bool is_regex_space(unsigned c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

// The field that starts at `*position`, which moves to the next field, or past the text's end.
static Text next_field(Text text, int32_t separator, int32_t *position)
{
    int32_t start = *position, end = start;
    if (separator == WHITE_SPACE_RUN) {
        while (end < text.length && !is_regex_space(text_at(text, end)))
            end++;
        for (*position = end + 1; *position < text.length && is_regex_space(text_at(text, *position));)
            ++*position;
    } else {
        end = text_find_char(text, (uint16_t)separator, start);
        end = end < 0 ? text.length : end;
        *position = end + 1;
    }
    return text_slice(text, start, end - start);
}

INTRINSIC(split)
{
    Text text = text_of(args[0].ref);
    int32_t separator = args[1].ref == 0 ? OTHER_PATTERN : separator_of(text_of(args[1].ref));
    if (separator == OTHER_PATTERN)
        return false;
    int32_t fields = 0, kept = 0; // trailing empty fields are dropped
    for (int32_t position = 0; position <= text.length; fields++)
        if (next_field(text, separator, &position).length != 0)
            kept = fields + 1;
    Ref result = array_try_new(thread, class_array_of(jdk.string_class), fields == 1 ? 1 : kept);
    if (result == 0)
        return false;
    for (int32_t i = 0, position = 0; i < array_length(result); i++) {
        Text field = next_field(text, separator, &position);
        // Which object stands for an empty field is the JDK's choice.
        Ref string = fields == 1 ? args[0].ref : field.length == 0 ? 0 : string_try_new(thread, field);
        if (string == 0)
            return false;
        ARRAY_ELEMENTS(Ref, result)[i] = string;
    }
    return give_ref(args, result);
}

INTRINSIC(to_char_array)
{
    Text text = text_of(args[0].ref);
    Ref chars = array_try_new(thread, primitive_array_class('C'), text.length);
    if (chars != 0)
        text_put(text_of_chars(chars), 0, text);
    return give_new(args, chars);
}

INTRINSIC(get_chars)
{
    Text text = text_of(args[0].ref);
    int32_t start = args[1].i, count = args[2].i - start;
    if (!range_fits(start, count, text.length) || !array_has_range(args[3].ref, args[4].i, count))
        return false;
    text_put(text_of_chars(args[3].ref), args[4].i, text_slice(text, start, count));
    return true;
}

INTRINSIC(value_of_char)
{
    uint16_t wide = (uint16_t)args[0].i;
    uint8_t byte = (uint8_t)wide;
    return give_text(thread, args,
                     wide == byte ? text_latin1(&byte, 1) : (Text){(uint8_t *)&wide, 1, STRING_UTF16});
}

static bool construct(Thread *thread, Ref string, Ref chars, int32_t start, int32_t count)
{
    if (count == 0 || count > INT32_MAX / 4 || !array_has_range(chars, start, count))
        return false;
    Text from = text_slice(text_of_chars(chars), start, count);
    int coder = text_narrowest_coder(from);
    Ref value = array_try_new(thread, jdk.byte_array_class, count << coder);
    if (value == 0)
        return false;
    text_put((Text){ARRAY_ELEMENTS(uint8_t, value), count, coder}, 0, from);
    OBJECT_FIELD(uint8_t, string, STRING_CODER_OFFSET) = (uint8_t)coder;
    object_set_ref(string, STRING_VALUE_OFFSET, value);
    return true;
}

INTRINSIC(from_chars)
{
    return construct(thread, args[0].ref, args[1].ref, 0, array_length(args[1].ref));
}

INTRINSIC(from_char_range)
{
    return construct(thread, args[0].ref, args[1].ref, args[2].i, args[3].i);
}

NATIVES(string_new, "java/lang/String", {"substring", "(II)" STRING, .intrinsic = substring},
        {"substring", "(I)" STRING, .intrinsic = substring_from}, {"trim", "()" STRING, .intrinsic = trim},
        {"concat", "(" STRING ")" STRING, .intrinsic = concat},
        {"join", "(" STRING STRING STRING "[" STRING "I)" STRING, .intrinsic = join},
        {"replace", "(" SEQUENCE SEQUENCE ")" STRING, .intrinsic = replace},
        {"replace", "(CC)" STRING, .intrinsic = replace_char},
        {"toLowerCase", "(Ljava/util/Locale;)" STRING, .intrinsic = to_lower_case},
        {"toUpperCase", "(Ljava/util/Locale;)" STRING, .intrinsic = to_upper_case},
        {"split", "(" STRING ")[" STRING, .intrinsic = split},
        {"toCharArray", "()[C", .intrinsic = to_char_array}, {"getChars", "(II[CI)V", .intrinsic = get_chars},
        {"valueOf", "(C)" STRING, .intrinsic = value_of_char}, {"<init>", "([C)V", .intrinsic = from_chars},
        {"<init>", "([CII)V", .intrinsic = from_char_range});
