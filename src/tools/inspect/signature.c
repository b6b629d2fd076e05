// Parses generic signatures by recursive descent, writing Java as it goes.
#include "tools/inspect/signature.h"

#include "classfile/descriptor.h"
#include "tools/inspect/pool_text.h"
#include "util/c_string.h"

enum { DEPTH_LIMIT = 1000 };

typedef struct {
    const char *next;
    const char *end;
    Buffer text;
    int depth;
    bool failed;
    bool brief;
} Parser;

static Parser parser_of(Utf8 text)
{
    return text.bytes != NULL ? (Parser){.next = text.bytes, .end = text.bytes + text.length}
                              : (Parser){.failed = true};
}

static bool has_more(const Parser *parser)
{
    return !parser->failed && parser->next < parser->end;
}

static bool looking_at(const Parser *parser, char character)
{
    return has_more(parser) && *parser->next == character;
}

static bool accept(Parser *parser, char character)
{
    bool found = looking_at(parser, character);
    if (found)
        parser->next++;
    return found;
}

static void put(Parser *parser, const char *text)
{
    buffer_append_text(&parser->text, text);
}

static void take_name(Parser *parser, const char *terminators)
{
    const char *start = parser->next;
    while (parser->next < parser->end && strchr(terminators, *parser->next) == NULL)
        parser->next++;
    pool_text_append_plain(&parser->text, (Utf8){start, (size_t)(parser->next - start)});
}

static void take_type(Parser *parser);

// Up to the terminator, or with none, to the end. Returns how many.
static int take_types(Parser *parser, char terminator)
{
    int count = 0;
    while (!parser->failed && (terminator != '\0' ? !accept(parser, terminator) : has_more(parser))) {
        put(parser, count++ > 0 ? ", " : "");
        take_type(parser);
    }
    return count;
}

static void take_class_type(Parser *parser)
{
    for (;;) {
        take_name(parser, "<.;");
        if (accept(parser, '<')) {
            put(parser, "<");
            take_types(parser, '>');
            put(parser, ">");
        }
        if (!accept(parser, '.'))
            break;
        put(parser, ".");
    }
    parser->failed |= !accept(parser, ';');
}

static void take_type(Parser *parser)
{
    parser->failed |= !has_more(parser) || parser->depth == DEPTH_LIMIT;
    if (parser->failed)
        return;
    char letter = *parser->next++;
    parser->depth++;
    if (letter == 'L' || letter == 'T') {
        take_class_type(parser);
    } else if (letter == '[') {
        take_type(parser);
        put(parser, "[]");
    } else if (letter == '+' || letter == '-') {
        put(parser, letter == '+' ? "? extends " : "? super ");
        take_type(parser);
    } else {
        const char *word = letter == '*' ? "?" : descriptor_primitive_name(letter);
        parser->failed = word == NULL;
        put(parser, word != NULL ? word : "");
    }
    parser->depth--;
}

// A bound or a superclass. Returns whether it was written.
static bool take_supertype(Parser *parser, const char *joint)
{
    size_t start = parser->text.length;
    put(parser, joint);
    take_type(parser);
    bool is_implied = parser->brief && text_equals(parser->text.bytes + start, " extends java/lang/Object");
    if (is_implied)
        buffer_truncate(&parser->text, start);
    return !is_implied;
}

static void take_type_parameters(Parser *parser)
{
    if (!accept(parser, '<'))
        return;
    for (const char *separator = "<"; !parser->failed && !accept(parser, '>'); separator = ", ") {
        put(parser, separator);
        take_name(parser, ":");
        parser->failed |= !looking_at(parser, ':');
        for (const char *joint = " extends "; accept(parser, ':');) {
            if (looking_at(parser, ':')) // no class bound, only interfaces
                continue;
            if (take_supertype(parser, joint))
                joint = " & ";
        }
    }
    put(parser, ">");
}

static char *take_text(Parser *parser, Arena *arena)
{
    char *text = arena_copy_text(arena, parser->text.bytes, parser->text.length);
    buffer_free(&parser->text);
    return text;
}

static const char *take_dotted_text(Parser *parser, Arena *arena)
{
    return text_replace(take_text(parser, arena), '/', '.');
}

const char *signature_of_field(Arena *arena, Utf8 text)
{
    Parser parser = parser_of(text);
    take_type(&parser);
    const char *type = take_dotted_text(&parser, arena);
    return parser.failed || has_more(&parser) ? NULL : type;
}

const char *signature_of_class(Arena *arena, Utf8 text, bool is_interface, bool brief)
{
    Parser parser = parser_of(text);
    parser.brief = brief;
    take_type_parameters(&parser);
    size_t before_superclass = parser.text.length;
    take_supertype(&parser, " extends ");
    if (is_interface && (before_superclass > 0 || has_more(&parser)))
        buffer_truncate(&parser.text, before_superclass);
    if (has_more(&parser))
        put(&parser, is_interface ? " extends " : " implements ");
    take_types(&parser, '\0');
    const char *clauses = take_dotted_text(&parser, arena);
    return parser.failed ? NULL : clauses;
}

bool signature_of_method(Arena *arena, Utf8 text, bool brief, MethodSignature *signature)
{
    Parser parser = parser_of(text);
    parser.brief = brief;
    take_type_parameters(&parser);
    signature->type_parameters = take_dotted_text(&parser, arena);
    parser.failed |= !accept(&parser, '(');
    signature->parameter_count = take_types(&parser, ')');
    signature->parameters = take_dotted_text(&parser, arena);
    take_type(&parser);
    signature->result = take_dotted_text(&parser, arena);
    for (const char *separator = ""; accept(&parser, '^'); separator = ", ") {
        put(&parser, separator);
        take_type(&parser);
    }
    signature->exceptions = take_text(&parser, arena);
    return !parser.failed;
}
