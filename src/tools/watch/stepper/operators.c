// Arithmetic (JLS 15.15 to 15.22), fields, elements, and the methods that only look at a string or a
// collection.
#include "tools/watch/stepper/operators.h"

#include "tools/inspect/java_text.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/values.h"
#include "tools/watch/stepper/names.h"
#include "util/c_string.h"
#include "util/utf8.h"

#include <math.h>

#define ONLY_THE_START "Only the start of a long string is recorded."

typedef struct {
    char kind; // Z, I, J, F or D, in the order of widening; 0 if it is no number
    int64_t whole;
    double real;
} Number;

const char *context_fail(Context *context, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (context->problem == NULL)
        context->problem = arena_vformat(context->arena, format, arguments);
    va_end(arguments);
    return NULL;
}

static const char *truth(bool holds)
{
    return holds ? "I:true" : "I:false";
}

static bool is_quoted(const char *value)
{
    return text_starts_with(value, "A:\"") && strrchr(value, '"') > value + 2;
}

// Undoes the escapes in a string or a char. `units` has room for a unit for each byte of the value.
static size_t unquote(const char *value, uint16_t *units)
{
    static const char letters[] = "btn fr";
    size_t count = 0;
    const char *end = strrchr(value, value[2]);
    for (const char *next = value + 3; next < end;) {
        size_t plain = strcspn(next, "\\");
        plain = plain < (size_t)(end - next) ? plain : (size_t)(end - next);
        count += utf8_to_utf16(next, plain, units + count);
        next += plain;
        if (end - next >= 6 && next[1] == 'u') {
            units[count++] = (uint16_t)strtol((char[]){next[2], next[3], next[4], next[5], '\0'}, NULL, 16);
            next += 6;
        } else if (next < end) {
            units[count++] =
                strchr(letters, next[1]) != NULL ? '\b' + (strchr(letters, next[1]) - letters) : next[1];
            next += 2;
        }
    }
    return count;
}

static Number number_of(const Context *context, const char *value)
{
    const char *unboxed = model_unboxed(context->model, value);
    value = unboxed != NULL ? unboxed : value;
    const char *text = value_without_kind(value);
    if (*value == 'F' || *value == 'D')
        return (Number){*value, 0, *value == 'F' ? strtof(text, NULL) : strtod(text, NULL)};
    if (*value != 'I' && *value != 'J')
        return (Number){0};
    if (*text == 't' || *text == 'f')
        return (Number){'Z', *text == 't', 0};
    uint16_t *units = ARENA_NEW(context->arena, uint16_t, strlen(value));
    int64_t whole = *text == '\'' && unquote(value, units) > 0 ? units[0] : strtoll(text, NULL, 10);
    return (Number){*value, whole, (double)whole};
}

static const char *value_of(const Context *context, char kind, int64_t whole, double real)
{
    if (kind == 'Z')
        return truth(whole != 0);
    if (kind == 'I' || kind == 'J')
        return arena_format(context->arena, "%c:%lld", kind, kind == 'I' ? (int32_t)whole : (long long)whole);
    Buffer text = {0};
    if (kind == 'F')
        java_text_float(&text, (float)real);
    else
        java_text_double(&text, real);
    const char *value = arena_format(context->arena, "%c:%s", kind, text.bytes);
    buffer_free(&text);
    return value;
}

static const char *char_value(const Context *context, uint16_t unit)
{
    Buffer text = {0};
    append_slot(&text, 'C', (Slot){.i = unit});
    const char *value = arena_copy_text(context->arena, text.bytes, text.length);
    buffer_free(&text);
    return value;
}

static bool is_whole(char kind)
{
    return kind == 'I' || kind == 'J';
}

static const char *refuse(Context *context, const char *sign, const char *value)
{
    return context_fail(context, "%s cannot be applied to %s.", sign, value_without_kind(value));
}

const char *operate_as_boolean(Context *context, const char *value)
{
    Number number = number_of(context, value);
    if (number.kind == 'Z' || (number.kind == 'I' && (uint64_t)number.whole <= 1))
        return truth(number.whole != 0);
    return context_fail(context, "%s is neither true nor false.", value_without_kind(value));
}

const char *operate_unary(Context *context, char sign, const char *value)
{
    Number number = number_of(context, value);
    if (sign == '!')
        return operate_as_boolean(context, value) == NULL ? NULL : truth(number.whole == 0);
    if (number.kind == '\0' || number.kind == 'Z' || (sign == '~' && !is_whole(number.kind)))
        return refuse(context, (char[]){sign, '\0'}, value);
    return value_of(context, number.kind,
                    sign == '~'   ? ~number.whole
                    : sign == '-' ? -number.whole
                                  : number.whole,
                    sign == '-' ? -number.real : number.real);
}

// JLS 5.1.3: a real number is rounded towards zero, and held within the range of an int or a long.
const char *operate_cast(Context *context, char type, const char *value)
{
    Number number = number_of(context, value);
    if (number.kind == '\0' || number.kind == 'Z')
        return refuse(context, "A cast", value);
    int64_t most = type == 'J' ? INT64_MAX : INT32_MAX;
    if (!is_whole(number.kind))
        number.whole = isnan(number.real)             ? 0
                       : number.real >= (double)most  ? most
                       : number.real <= (double)~most ? ~most
                                                      : (int64_t)number.real;
    if (type == 'C')
        return char_value(context, (uint16_t)number.whole);
    if (type == 'B' || type == 'S')
        return value_of(context, 'I', type == 'B' ? (int8_t)number.whole : (int16_t)number.whole, 0);
    return value_of(context, type, number.whole, number.real);
}

// `order` is negative, zero or positive. NULL if the operator is no comparison.
static const char *compare(const char *sign, int order, bool is_unordered)
{
    if (text_equals(sign, "==") || text_equals(sign, "!="))
        return truth((order == 0 && !is_unordered) == (*sign == '='));
    if ((*sign != '<' && *sign != '>') || sign[1] == *sign)
        return NULL;
    return truth(!is_unordered && (order == 0 ? sign[1] == '=' : (order < 0) == (*sign == '<')));
}

static const char *operate_on_whole(Context *context, const char *sign, char kind, int64_t a, int64_t b)
{
    int distance = (int)(b & (kind == 'J' ? 63 : 31));
    switch (*sign) {
    case '+':
        return value_of(context, kind, a + b, 0);
    case '-':
        return value_of(context, kind, a - b, 0);
    case '*':
        return value_of(context, kind, a * b, 0);
    case '/':
    case '%':
        if (b == 0)
            return context_fail(context, "That divides by zero.");
        // In C, the least long divided by -1 would trap.
        return value_of(context, kind, *sign == '/' ? (b == -1 ? -a : a / b) : (b == -1 ? 0 : a % b), 0);
    case '<':
        return value_of(context, kind, (int64_t)((uint64_t)a << distance), 0);
    case '>':
        return value_of(context, kind,
                        sign[2] != '>' ? a >> distance
                                       : (int64_t)((kind == 'J' ? (uint64_t)a : (uint32_t)a) >> distance),
                        0);
    default:
        return value_of(context, kind, *sign == '&' ? a & b : *sign == '|' ? a | b : a ^ b, 0);
    }
}

static const char *operate_on_real(Context *context, const char *sign, char kind, double a, double b)
{
    a = kind == 'F' ? (float)a : a;
    b = kind == 'F' ? (float)b : b;
    const char *comparison = compare(sign, (a > b) - (a < b), isunordered(a, b));
    if (comparison != NULL)
        return comparison;
    if (strchr("+-*/%", *sign) == NULL)
        return context_fail(context, "%s needs whole numbers.", sign);
    return value_of(context, kind, 0,
                    *sign == '+'   ? a + b
                    : *sign == '-' ? a - b
                    : *sign == '*' ? a * b
                    : *sign == '/' ? a / b
                                   : fmod(a, b));
}

const char *operate_binary(Context *context, const char *sign, const char *left, const char *right)
{
    static const char widening[] = "ZIJFD";
    bool asks_equality = sign[1] == '=' && (*sign == '=' || *sign == '!');
    if (asks_equality && *left == 'A' && *right == 'A') // no two objects have the same name
        return compare(sign, strcmp(left, right), false);
    Number a = number_of(context, left), b = number_of(context, right);
    bool takes_booleans = asks_equality || strchr("&|^", *sign) != NULL;
    if (a.kind == '\0' || (a.kind == 'Z' && !takes_booleans))
        return refuse(context, sign, left);
    if (b.kind == '\0' || (b.kind == 'Z' && !takes_booleans))
        return refuse(context, sign, right);
    char kind = strchr(widening, a.kind) > strchr(widening, b.kind) ? a.kind : b.kind;
    if (kind == 'F' || kind == 'D')
        return operate_on_real(context, sign, kind, a.real, b.real);
    const char *comparison = compare(sign, (a.whole > b.whole) - (a.whole < b.whole), false);
    bool shifts = *sign == '<' || *sign == '>';
    return comparison != NULL ? comparison
                              : operate_on_whole(context, sign, shifts ? a.kind : kind, a.whole, b.whole);
}

const char *operate_field(Context *context, const char *value, const char *name)
{
    const ModelObject *object = model_object(context->model, value);
    if (object != NULL && object->length >= 0 && text_equals(name, object->shape == NULL ? "length" : "size"))
        return value_of(context, 'I', object->length, 0);
    const Cell *field = model_field(object, name);
    const char *found = field != NULL                      ? field->value
                        : object != NULL && object->id < 0 ? names_find_class(context->model, name)
                                                           : NULL;
    return found != NULL ? found
                         : context_fail(context, "%s shows no field '%s'.", value_without_kind(value), name);
}

static const char *element_at(Context *context, const ModelObject *object, const char *index)
{
    Number number = number_of(context, index);
    const Cell *cell = model_cell(object, number.whole);
    if (number.kind != 'I' || number.whole < 0 || number.whole >= object->length)
        return context_fail(context, "%s has no element %s: it has %lld.", value_without_kind(object->value),
                            value_without_kind(index), (long long)object->length);
    return cell != NULL && cell->value != NULL
               ? cell->value
               : context_fail(context,
                              "That element is not recorded at this step: arrays are whole up to %d "
                              "elements, and collections up to %d.",
                              WHOLE_ARRAY, SHOWN_ELEMENTS);
}

const char *operate_index(Context *context, const char *value, const char *index)
{
    const ModelObject *object = model_object(context->model, value);
    if (object == NULL || object->length < 0 || model_is_map(object))
        return context_fail(context, "%s is not an array.", value_without_kind(value));
    return element_at(context, object, index);
}

// As equals does for strings and boxes. Any other object is equal only to itself.
static bool are_equal(const Context *context, const char *a, const char *b)
{
    if (is_quoted(a) && is_quoted(b)) {
        uint16_t *x = ARENA_NEW(context->arena, uint16_t, strlen(a)),
                 *y = ARENA_NEW(context->arena, uint16_t, strlen(b));
        size_t count = unquote(a, x);
        return count == unquote(b, y) && memcmp(x, y, count * sizeof *x) == 0;
    }
    const char *x = model_unboxed(context->model, a), *y = model_unboxed(context->model, b);
    return text_equals(x != NULL ? x : a, y != NULL ? y : b);
}

static const char *call_on_string(Context *context, const char *value, const char *method,
                                  const char *argument)
{
    uint16_t *units = ARENA_NEW(context->arena, uint16_t, strlen(value));
    int64_t known = (int64_t)unquote(value, units), length = known;
    const char *tail = text_after(strrchr(value, '"'), "\" (");
    if (tail != NULL) { // only its start is shown, and then three dots
        length = strtoll(tail, NULL, 10);
        known -= 3;
    }
    int64_t index = number_of(context, argument).whole;
    if (text_equals(method, "length") || text_equals(method, "isEmpty"))
        return *method == 'l' ? value_of(context, 'I', length, 0) : truth(length == 0);
    if (text_equals(method, "equals"))
        return truth(are_equal(context, value, argument));
    if (text_equals(method, "charAt") && (index < 0 || index >= length))
        return context_fail(context, "The string has no char %lld: it has %lld.", (long long)index,
                            (long long)length);
    if (!text_equals(method, "charAt"))
        return NULL;
    return index < known ? char_value(context, units[index]) : context_fail(context, ONLY_THE_START);
}

static const char *call_on_collection(Context *context, const ModelObject *object, const char *method,
                                      const char *argument)
{
    size_t width = model_is_map(object) ? 2 : 1;
    if (text_equals(method, "size") || text_equals(method, "isEmpty"))
        return *method == 's' ? value_of(context, 'I', object->length, 0) : truth(object->length == 0);
    if (text_equals(method, "get") && width == 1)
        return element_at(context, object, argument);
    if (!text_equals(method, "get") && !text_equals(method, width == 1 ? "contains" : "containsKey"))
        return NULL;
    for (size_t i = 0; i + width <= object->count; i += width) {
        if (are_equal(context, object->cells[i].value, argument))
            return *method == 'g' ? object->cells[i + 1].value : truth(true);
    }
    if (*argument == 'A' && model_object(context->model, argument) != NULL &&
        model_unboxed(context->model, argument) == NULL)
        return context_fail(context, "That depends on an equals method, and no Java code is run here.");
    if (object->length > (int64_t)(object->count / width))
        return context_fail(context,
                            "Only the first %d members have been recorded, and it is not among them.",
                            SHOWN_ELEMENTS);
    return *method == 'g' ? "A:null" : truth(false);
}

const char *operate_call(Context *context, const char *value, const char *method, const char *argument)
{
    const ModelObject *object = model_object(context->model, value);
    bool needs_argument = strstr(" get charAt equals contains containsKey ",
                                 arena_format(context->arena, " %s ", method)) != NULL;
    const char *result = NULL;
    if (text_equals(value, "A:null"))
        return context_fail(context, "%s is called on null.", method);
    if (is_quoted(argument) &&
        unquote(argument, ARENA_NEW(context->arena, uint16_t, strlen(argument))) > QUOTED_CHARS)
        return context_fail(context, ONLY_THE_START);
    if (needs_argument == (*argument != '\0') && is_quoted(value))
        result = call_on_string(context, value, method, argument);
    else if (needs_argument == (*argument != '\0') && object != NULL && object->shape != NULL)
        result = call_on_collection(context, object, method, argument);
    return result != NULL
               ? result
               : context_fail(
                     context,
                     "No Java code is run here. A string has length(), isEmpty(), charAt(i) and equals(s); a "
                     "collection has size(), isEmpty(), get(i), contains(x) and containsKey(k).");
}
