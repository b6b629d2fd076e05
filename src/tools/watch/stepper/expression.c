// Reads an expression by recursive descent, and works out each part as soon as it has been read. A part whose
// value is not needed, such as the right of `false && x`, is only read: its value is NULL, as is that of a
// part that has failed.
#include "tools/watch/stepper/expression.h"

#include "tools/watch/stepper/names.h"
#include "tools/watch/stepper/operators.h"
#include "util/c_string.h"
#include "util/terminal.h"

#include <ctype.h>
#include <errno.h>

enum { DEEPEST_NESTING = 100 };

typedef struct {
    Context context;
    const ModelFrame *frame;
    const char *next;
    bool skipping;
    int depth;
    const char *literal; // the latest string literal's value
} Parser;

// The loosest first (JLS 15). Each is followed by a space.
static const char *const binary_operators[] = {"|| ",    "&& ",        "| ",         "^ ",   "& ",
                                               "== != ", "<= >= < > ", "<< >>> >> ", "+ - ", "* / % "};

static const char *parse_expression(Parser *parser);

static const char *fail_here(Parser *parser, const char *wanted)
{
    if (*parser->next == '\0')
        return context_fail(&parser->context, "The expression ends where %s should follow.", wanted);
    if (*parser->next == '=' || text_starts_with(parser->next, "++") || text_starts_with(parser->next, "--"))
        return context_fail(&parser->context,
                            "An expression cannot change anything here. To compare, write ==.");
    return context_fail(&parser->context, "Expected %s before '%s'.", wanted,
                        terminal_escaped(parser->context.arena, parser->next));
}

static bool is_live(const Parser *parser)
{
    return !parser->skipping && parser->context.problem == NULL;
}

static void advance(Parser *parser, size_t length)
{
    parser->next += length + strspn(parser->next + length, " \t");
}

static bool accept(Parser *parser, char sign)
{
    bool found = *parser->next == sign;
    advance(parser, found);
    return found;
}

static void expect(Parser *parser, char sign)
{
    if (!accept(parser, sign))
        fail_here(parser, (char[]){sign, '\0'});
}

static const char *take(Parser *parser, size_t length)
{
    const char *text = arena_copy_text(parser->context.arena, parser->next, length);
    advance(parser, length);
    return text;
}

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (isalnum((uint8_t)text[length]) || text[length] == '_' || text[length] == '$' ||
           (uint8_t)text[length] >= 0x80)
        length++;
    return length;
}

static const char *parse_number(Parser *parser)
{
    Context *context = &parser->context;
    bool is_hex = strncasecmp(parser->next, "0x", 2) == 0;
    char *digits = arena_format(context->arena, "%s", parser->next), *end = digits;
    const char *next = parser->next;
    for (; word_length(next) > 0 || *next == '.' ||
           (strchr("+-", *next) != NULL && *next != '\0' && !is_hex && tolower(next[-1]) == 'e');
         next++) {
        if (*next != '_')
            *end++ = (char)tolower((uint8_t)*next);
    }
    *end = '\0';
    advance(parser, (size_t)(next - parser->next));
    if (!is_hex && strpbrk(digits, ".efd") != NULL) {
        double real = strtod(digits, &end);
        if (*end == '\0' || text_equals(end, "f") || text_equals(end, "d"))
            return operate_cast(context, *end == 'f' ? 'F' : 'D',
                                arena_format(context->arena, "D:%.17g", real));
        return context_fail(context, "%s is not a number.", digits);
    }
    errno = 0;
    uint64_t whole =
        text_starts_with(digits, "0b") ? strtoull(digits + 2, &end, 2) : strtoull(digits, &end, 0);
    bool is_long = text_equals(end, "l");
    uint64_t most = *digits == '0' ? (is_long ? UINT64_MAX : UINT32_MAX) : (uint64_t)1 << (is_long ? 63 : 31);
    if (errno != 0 || whole > most || (*end != '\0' && !is_long))
        return context_fail(context, "%s is not a number that fits its type; a long ends in L.", digits);
    return operate_cast(context, is_long ? 'J' : 'I',
                        arena_format(context->arena, "J:%lld", (long long)whole));
}

static const char *parse_quoted(Parser *parser)
{
    char quote = *parser->next;
    size_t length = 1;
    while (parser->next[length] != quote && parser->next[length] != '\0')
        length += parser->next[length] == '\\' && parser->next[length + 1] != '\0' ? 2 : 1;
    if (parser->next[length] != quote)
        return context_fail(&parser->context, "A closing %c is missing.", quote);
    const char *text = terminal_escaped(parser->context.arena, take(parser, length + 1));
    const char *value = arena_format(parser->context.arena, "%c:%s", quote == '"' ? 'A' : 'I', text);
    if (quote == '"')
        parser->literal = value;
    return value;
}

// A name, or an object as the views write it: #2, Point#2, int[3]#2. A class may follow its package's names.
static const char *parse_name(Parser *parser)
{
    Context *context = &parser->context;
    size_t length = word_length(parser->next);
    const char *hash = parser->next + length + strspn(parser->next + length, "[]0123456789");
    if (*hash == '#') {
        advance(parser, (size_t)(hash + 1 - parser->next));
        const char *number = take(parser, word_length(parser->next));
        const ModelObject *object =
            is_live(parser) ? model_object_by_id(context->model, strtoll(number, NULL, 10)) : NULL;
        return object != NULL    ? object->value
               : is_live(parser) ? context_fail(context, "There is no object #%s.", number)
                                 : NULL;
    }
    const char *name = take(parser, length);
    if (length == 0)
        return fail_here(parser, "a value");
    if (text_equals(name, "true") || text_equals(name, "false") || text_equals(name, "null"))
        return arena_format(context->arena, "%c:%s", *name == 'n' ? 'A' : 'I', name);
    if (text_equals(name, "local") && isdigit((uint8_t)*parser->next))
        name = take(parser, word_length(parser->next));
    if (!is_live(parser))
        return NULL;
    const char *value = names_find(context->model, parser->frame, name);
    while (value == NULL && accept(parser, '.'))
        value = names_find_class(context->model, take(parser, word_length(parser->next)));
    return value != NULL
               ? value
               : context_fail(
                     context,
                     "There is no '%s' here. Try a local's name, local 2, p.x, a[i + 1], Class.field or #2.",
                     terminal_escaped(context->arena, name));
}

static const char *parse_member(Parser *parser, const char *value)
{
    if (word_length(parser->next) == 0)
        return fail_here(parser, "a name");
    const char *name = terminal_escaped(parser->context.arena, take(parser, word_length(parser->next)));
    if (!accept(parser, '('))
        return is_live(parser) ? operate_field(&parser->context, value, name) : NULL;
    const char *argument = *parser->next == ')' ? "" : parse_expression(parser);
    expect(parser, ')');
    return is_live(parser) ? operate_call(&parser->context, value, name, argument) : NULL;
}

static const char *parse_postfix(Parser *parser)
{
    const char *value;
    if (accept(parser, '(')) {
        value = parse_expression(parser);
        expect(parser, ')');
    } else if (isdigit((uint8_t)parser->next[*parser->next == '.'])) {
        value = parse_number(parser);
    } else {
        value = *parser->next == '"' || *parser->next == '\'' ? parse_quoted(parser) : parse_name(parser);
    }
    while (parser->context.problem == NULL) {
        if (accept(parser, '.')) {
            value = parse_member(parser, value);
        } else if (accept(parser, '[')) {
            const char *index = parse_expression(parser);
            expect(parser, ']');
            value = is_live(parser) ? operate_index(&parser->context, value, index) : NULL;
        } else {
            break;
        }
    }
    return value;
}

static const char *parse_unary(Parser *parser)
{
    static const char *const casts[] = {"(byte)", "(short)", "(char)",  "(int)",
                                        "(long)", "(float)", "(double)"};
    char sign = *parser->next, type = '\0';
    size_t length = sign != '\0' &&
                    (strchr("!~", sign) != NULL || (strchr("+-", sign) != NULL && parser->next[1] != sign));
    for (size_t i = 0; i < COUNT_OF(casts); i++) {
        if (text_starts_with(parser->next, casts[i])) {
            type = "BSCIJFD"[i];
            length = strlen(casts[i]);
        }
    }
    if (parser->depth == DEEPEST_NESTING)
        return context_fail(&parser->context, "The expression is nested more than %d deep.", DEEPEST_NESTING);
    advance(parser, length);
    parser->depth++;
    const char *value = length > 0 ? parse_unary(parser) : parse_postfix(parser);
    parser->depth--;
    if (length == 0 || !is_live(parser))
        return value;
    return type != '\0' ? operate_cast(&parser->context, type, value)
                        : operate_unary(&parser->context, sign, value);
}

// NULL if none of this level's operators comes next. The & of && is none, nor is the + of ++.
static const char *take_operator(Parser *parser, size_t level)
{
    for (const char *sign = binary_operators[level]; *sign != '\0'; sign = strchr(sign, ' ') + 1) {
        size_t length = strcspn(sign, " ");
        if (strncmp(parser->next, sign, length) == 0 &&
            (parser->next[length] != *sign || strchr("&|<>+-", *sign) == NULL))
            return take(parser, length);
    }
    return NULL;
}

static bool is_true(Parser *parser, const char *value)
{
    value = is_live(parser) ? operate_as_boolean(&parser->context, value) : NULL;
    return value != NULL && text_equals(value, "I:true");
}

static const char *parse_binary(Parser *parser, size_t level)
{
    if (level == COUNT_OF(binary_operators))
        return parse_unary(parser);
    const char *left = parse_binary(parser, level + 1);
    for (const char *sign;
         parser->context.problem == NULL && (sign = take_operator(parser, level)) != NULL;) {
        bool is_logical = text_equals(sign, "&&") || text_equals(sign, "||");
        bool is_decided = is_logical && is_true(parser, left) == (*sign == '|');
        bool was_skipping = parser->skipping;
        bool has_literal = left == parser->literal;
        parser->skipping |= is_decided;
        const char *right = parse_binary(parser, level + 1);
        parser->skipping = was_skipping;
        if (!is_live(parser))
            left = NULL;
        else if (is_logical)
            left = operate_as_boolean(&parser->context, is_decided ? left : right);
        else if (strchr("=!", *sign) != NULL && (has_literal || right == parser->literal))
            left = context_fail(&parser->context,
                                "%s compares objects, not their text. Write s.equals(\"...\").", sign);
        else
            left = operate_binary(&parser->context, sign, left, right);
    }
    return left;
}

static const char *parse_expression(Parser *parser)
{
    const char *value = parse_binary(parser, 0);
    if (parser->context.problem != NULL || !accept(parser, '?'))
        return value;
    bool was_skipping = parser->skipping, takes_first = is_true(parser, value);
    parser->skipping = was_skipping || !takes_first;
    const char *first = parse_expression(parser);
    expect(parser, ':');
    parser->skipping = was_skipping || takes_first;
    const char *second = parse_expression(parser);
    parser->skipping = was_skipping;
    return takes_first ? first : second;
}

static Evaluation parse_whole(Parser *parser)
{
    advance(parser, 0);
    const char *value = parse_expression(parser);
    if (*parser->next != '\0')
        fail_here(parser, "an operator");
    return (Evaluation){parser->context.problem == NULL ? value : NULL, parser->context.problem};
}

Evaluation expression_evaluate(Arena *arena, const Model *model, const ModelFrame *frame, const char *text)
{
    const char *local = text[strspn(text, "0123456789")] == '\0' ? names_find_local(frame, text) : NULL;
    return local != NULL ? (Evaluation){local, NULL}
                         : parse_whole(&(Parser){{arena, model, NULL}, frame, text, false, 0, NULL});
}

const char *expression_check(Arena *arena, const char *text)
{
    return parse_whole(&(Parser){{arena, &(Model){0}, NULL}, NULL, text, true, 0, NULL}).problem;
}
