// Recognises the plain locales, and gives a new Scanner their symbols without the JDK's locale data.
#include "intrinsics/plain_locale.h"

#include "intrinsics/intrinsic.h"
#include "intrinsics/property.h"
#include "runtime/call.h"
#include "runtime/java_string.h"

#define LOCALE "Ljava/util/Locale;"
#define CATEGORY "Ljava/util/Locale$Category;"

LAYOUT(locale, "java/util/Locale", "Lsun/util/locale/BaseLocale;Lsun/util/locale/LocaleExtensions;" LOCALE,
       baseLocale, localeExtensions, defaultFormatLocale);
LAYOUT(base_locale, "sun/util/locale/BaseLocale", STRING STRING STRING STRING, language, script, region,
       variant);

static bool part_is(Ref base, uint32_t part, Text text)
{
    return text_compare(text_of(object_get_ref(base, part)), text) == 0;
}

// Some JDKs give the C.UTF-8 locale the language "c".
static bool has_plain_name(Ref in_locale)
{
    const Text none = TEXT_LITERAL("");
    Ref base = object_get_ref(in_locale, locale.baseLocale);
    if (in_locale == 0 || object_get_ref(in_locale, locale.localeExtensions) != 0 ||
        !part_is(base, base_locale.script, none) || !part_is(base, base_locale.variant, none))
        return false;
    if (part_is(base, base_locale.language, TEXT_LITERAL("en")))
        return part_is(base, base_locale.region, none) ||
               part_is(base, base_locale.region, TEXT_LITERAL("US")) ||
               part_is(base, base_locale.region, TEXT_LITERAL("GB"));
    return part_is(base, base_locale.region, none) &&
           (part_is(base, base_locale.language, none) ||
            part_is(base, base_locale.language, TEXT_LITERAL("c")));
}

bool locale_is_plain(Thread *thread, Ref in_locale)
{
    static enum { UNKNOWN, USUAL, CHOSEN_BY_USER } providers;
    if (!locale_known() || !base_locale_known() || !has_plain_name(in_locale))
        return false;
    if (providers == UNKNOWN) {
        bool is_chosen = property_is_set(thread, "java.locale.providers");
        if (thread->exception != 0)
            return false;
        providers = is_chosen ? CHOSEN_BY_USER : USUAL;
    }
    return providers == USUAL;
}

Ref locale_for_formats(Thread *thread)
{
    Slot chosen =
        ref_result(locale_known() ? object_get_ref(locale.class->mirror, locale.defaultFormatLocale) : 0);
    const Class *category = chosen.ref != 0 ? NULL : call_class(thread, "java/util/Locale$Category");
    if (category != NULL &&
        !call_static(thread, "java/util/Locale", "getDefault", "(" CATEGORY ")" LOCALE, &chosen,
                     object_get_ref(category->mirror, layout_field(category, "FORMAT", CATEGORY))))
        return 0;
    return chosen.ref;
}

// The fields in which a Scanner keeps the symbols of its locale, as regular expressions.
static const struct {
    const char *field, *pattern;
} scanner_symbols[] = {
    {"groupSeparator", "\\x{2c}"}, {"decimalSeparator", "\\x{2e}"},
    {"nanString", "\\QNaN\\E"},    {"infinityString", "\\Q\u221e\\E"},
    {"positivePrefix", ""},        {"negativePrefix", "\\Q-\\E"},
    {"positiveSuffix", ""},        {"negativeSuffix", ""},
};

// Takes only the constructor's call, before which the Scanner has no locale and no patterns to forget.
static Slot scanner_use_locale(Thread *thread, Slot *args)
{
    const Class *class = object_class(args[0].ref);
    uint32_t own_locale = layout_field(class, "locale", LOCALE);
    if (own_locale == 0 || object_get_ref(args[0].ref, own_locale) != 0 ||
        !locale_is_plain(thread, args[1].ref))
        return native_decline(thread);
    for (size_t i = 0; i < COUNT_OF(scanner_symbols); i++) {
        uint32_t offset = layout_field(class, scanner_symbols[i].field, STRING);
        Ref pattern = offset == 0 ? 0 : string_from_text(thread, scanner_symbols[i].pattern);
        if (pattern == 0)
            return native_decline(thread);
        object_set_ref(args[0].ref, offset, pattern);
    }
    object_set_ref(args[0].ref, own_locale, args[1].ref);
    return args[0];
}

NATIVES(scanner, "java/util/Scanner", {"useLocale", NULL, .override = scanner_use_locale});
