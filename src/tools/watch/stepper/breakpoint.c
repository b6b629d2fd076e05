// Keeps the breakpoints and watches, and holds each stop against them.
#include "tools/watch/stepper/breakpoint.h"

#include "tools/watch/output/phrases.h"
#include "tools/watch/stepper/expression.h"
#include "util/c_string.h"

#include <limits.h>

typedef enum { AT_METHOD, AT_LINE, ON_THROW, ON_CHANGE } BreakpointKind;

typedef struct {
    int number;
    BreakpointKind kind;
    char *typed;
    char *name;      // a method, a file, an exception's class or a variable
    char *condition; // or NULL
    int position;    // a pc or a line
    int64_t object;  // for a change: the object that must be written, or 0
} Breakpoint;

static LIST(Breakpoint) breakpoints;
static int last_number;

// Whether `whole` is `end`, or ends with `separator` and `end`.
static bool ends_with_part(const char *whole, char separator, const char *end)
{
    size_t spare = strlen(whole) - strlen(end);
    return text_ends_with(whole, end) && (spare == 0 || whole[spare - 1] == separator);
}

// The file may be named by a longer path or a shorter one, and without its extension.
static bool is_in_file(const char *file, const char *name)
{
    const char *extension = strrchr(file, '.');
    char *stem = memory_checked(strndup(file, extension != NULL ? (size_t)(extension - file) : 0));
    bool named = *file != '\0' && (ends_with_part(file, '/', name) || ends_with_part(name, '/', file) ||
                                   ends_with_part(stem, '/', name));
    free(stem);
    return named;
}

static bool is_in(const Breakpoint *breakpoint, const ListedMethod *method)
{
    if (breakpoint->kind == ON_CHANGE || breakpoint->kind == ON_THROW)
        return false;
    if (listing_name_fits(method->class->name, breakpoint->name, strlen(breakpoint->name)))
        return true;
    if (breakpoint->kind == AT_LINE)
        return is_in_file(method->class->file, breakpoint->name);
    const char *dot = strrchr(breakpoint->name, '.');
    return text_equals(method->name, dot != NULL ? dot + 1 : breakpoint->name) &&
           (dot == NULL ||
            listing_name_fits(method->class->name, breakpoint->name, (size_t)(dot - breakpoint->name)));
}

static bool is_at(const Breakpoint *breakpoint, const ListedMethod *method, const ListedInstruction *at)
{
    bool starts_line = at == method->instructions || at[-1].line != at->line;
    bool fits = breakpoint->kind == AT_LINE ? starts_line && at->line == breakpoint->position
                                            : at->pc == breakpoint->position;
    return fits && is_in(breakpoint, method);
}

// The first line or pc from the breakpoint's own on that has an instruction in a listed class, or INT_MAX.
static int nearest_known_position(const Breakpoint *breakpoint, const Model *model)
{
    int nearest = INT_MAX;
    for (size_t i = 0; i < model->classes.count; i++) {
        const Listing *listing = model->classes.items[i].listing;
        for (const ListedMethod *method = listing->methods; method < listing->methods + listing->method_count;
             method++) {
            size_t count = is_in(breakpoint, method) ? method->instruction_count : 0;
            for (const ListedInstruction *at = method->instructions; at < method->instructions + count;
                 at++) {
                int position = breakpoint->kind == AT_LINE ? at->line : at->pc;
                if (position >= breakpoint->position && position < nearest)
                    nearest = position;
            }
        }
    }
    return nearest;
}

static bool is_number(const char *text)
{
    return *text != '\0' && strlen(text) < 10 && text[strspn(text, "0123456789")] == '\0';
}

static void describe(Buffer *out, const Breakpoint *breakpoint)
{
    buffer_format(out, "%s %d: %s", breakpoint->kind == ON_CHANGE ? "Watch" : "Breakpoint",
                  breakpoint->number, breakpoint->typed);
}

static void add(Buffer *out, Breakpoint breakpoint, const char *typed)
{
    breakpoint.number = ++last_number;
    breakpoint.typed = memory_copy_text(typed);
    LIST_ADD(breakpoints) = breakpoint;
    describe(out, &breakpoint);
}

// False if it is no place.
static bool read_place(Breakpoint *breakpoint, const ModelFrame *frame, const char *place)
{
    const char *thrown = text_after(place, "throw");
    if (thrown != NULL && (*thrown == '\0' || *thrown == ' ')) {
        *breakpoint =
            (Breakpoint){.kind = ON_THROW, .name = listing_plain_name(thrown + strspn(thrown, " "))};
        return true;
    }
    const char *colon = strstr(place, "::") == NULL ? strchr(place, ':') : NULL;
    size_t length = colon != NULL ? (size_t)(colon - place) : strcspn(place, "@");
    const char *position = place[length] == '\0' ? "0" : place + length + 1;
    *breakpoint = (Breakpoint){.kind = colon != NULL ? AT_LINE : AT_METHOD};
    if (is_number(place) && frame != NULL) {
        *breakpoint = (Breakpoint){.kind = AT_LINE, .name = memory_copy_text(frame->method->class->file)};
        position = place;
    } else if (length > 0 && is_number(position) && !text_starts_with(place, "if ")) {
        char *name = memory_checked(strndup(place, length));
        breakpoint->name = colon != NULL ? memory_copy_text(name) : listing_plain_name(name);
        free(name);
    }
    breakpoint->position = (int)strtol(position, NULL, 10);
    return breakpoint->name != NULL;
}

// Returns the condition in `PLACE if CONDITION`, or NULL, and ends the text after the place.
static const char *split_condition(char *text)
{
    char *word = strstr(text, " if");
    while (word != NULL && word[3] != ' ' && word[3] != '(' && word[3] != '\0')
        word = strstr(word + 1, " if");
    for (char *end = word; end != NULL && end >= text && *end == ' '; end--)
        *end = '\0';
    return word != NULL ? word + 3 : NULL;
}

void breakpoint_add(Buffer *out, const Model *model, const ModelFrame *frame, const char *typed)
{
    Arena arena = {.scratch = true};
    char *place = arena_format(&arena, "%s", typed);
    const char *condition = split_condition(place);
    const char *problem = condition != NULL ? expression_check(&arena, condition) : NULL;
    Breakpoint breakpoint;
    if (problem == NULL && !read_place(&breakpoint, frame, place))
        problem = "Give a place as Class.method, Class.method@PC, File.java:LINE, LINE or throw [CLASS]. "
                  "Then may come: if CONDITION.";
    if (problem != NULL)
        buffer_format(out, "%s\n", problem);
    breakpoint.condition = problem == NULL ? memory_copy_text(condition) : NULL;
    arena_release(&arena);
    if (problem != NULL)
        return;
    add(out, breakpoint, typed);
    int nearest =
        breakpoint.kind == ON_THROW ? breakpoint.position : nearest_known_position(&breakpoint, model);
    if (nearest == INT_MAX)
        append_text(out, " (no class that has run so far has an instruction there)");
    else if (nearest != breakpoint.position)
        buffer_format(out, " (no class that has run so far has an instruction there; the next is at %d)",
                      nearest);
    append_byte(out, '\n');
}

// `a[i]` and `p.x` watch the element or the field that they now stand for.
void breakpoint_add_watch(Buffer *out, const Model *model, const ModelFrame *frame, const char *name)
{
    size_t owner_length = strlen(name);
    while (owner_length > 0 && name[owner_length] != '.' && name[owner_length] != '[')
        owner_length--;
    Arena arena = {.scratch = true};
    const char *owner_name = arena_copy_text(&arena, name, owner_length);
    const ModelObject *owner =
        model_object(model, expression_evaluate(&arena, model, frame, owner_name).value);
    const char *value = expression_evaluate(&arena, model, frame, name).value;
    const ModelObject *whole = model_object(model, value);

    Breakpoint breakpoint = {.kind = ON_CHANGE};
    if (owner != NULL) {
        breakpoint.object = owner->id;
        const char *part = name + owner_length;
        if (*part == '[') {
            const char *index = arena_format(&arena, "(%.*s)", (int)strcspn(part + 1, "]"), part + 1);
            part = arena_format(
                &arena, "[%lld]",
                (long long)value_as_index(expression_evaluate(&arena, model, frame, index).value));
        }
        breakpoint.name = memory_copy_text(part);
    } else {
        breakpoint.object = whole != NULL && whole->length >= 0 ? whole->id : 0;
        breakpoint.name = memory_copy_text(name);
    }
    add(out, breakpoint, name);
    append_text(out, value == NULL ? " (nothing here has that name yet)\n" : "\n");
    arena_release(&arena);
}

void breakpoint_delete(Buffer *out, const char *number)
{
    size_t before = breakpoints.count;
    for (size_t i = before; i-- > 0;) {
        if (*number != '\0' && strtol(number, NULL, 10) != breakpoints.items[i].number)
            continue;
        free(breakpoints.items[i].typed);
        free(breakpoints.items[i].name);
        free(breakpoints.items[i].condition);
        LIST_REMOVE(breakpoints, i);
    }
    append_text(out, breakpoints.count < before ? "Deleted.\n" : "There is no such breakpoint.\n");
}

void breakpoint_list(Buffer *out)
{
    for (size_t i = 0; i < breakpoints.count; i++) {
        describe(out, &breakpoints.items[i]);
        append_byte(out, '\n');
    }
    if (breakpoints.count == 0)
        append_text(out, "There are no breakpoints.\n");
}

// A condition that cannot be worked out stops the program too, and says why.
static bool stop_if_due(Buffer *out, const Breakpoint *breakpoint, const Model *model,
                        const ModelFrame *frame)
{
    Arena arena = {.scratch = true};
    Evaluation result = {"I:true", NULL};
    if (breakpoint->condition != NULL)
        result =
            expression_evaluate(&arena, model, frame, arena_format(&arena, "!!(%s)", breakpoint->condition));
    bool is_due = result.value == NULL || text_equals(result.value, "I:true");
    if (is_due) {
        describe(out, breakpoint);
        buffer_format(out, result.value == NULL ? "\nIts condition fails here. %s\n" : "\n", result.problem);
    }
    arena_release(&arena);
    return is_due;
}

bool breakpoint_check_place(Buffer *out, const Model *model, const ModelFrame *frame)
{
    for (size_t i = 0; frame != NULL && !frame->calling && i < breakpoints.count; i++) {
        if (is_at(&breakpoints.items[i], frame->method, frame->at) &&
            stop_if_due(out, &breakpoints.items[i], model, frame))
            return true;
    }
    return false;
}

// A trace that lists no superclasses still has the exception's own class in its value.
static bool is_instance(const Event *thrown, const char *class)
{
    const char *value = value_without_kind(thrown->value);
    char *own = memory_checked(strndup(value, strcspn(value, "#")));
    bool found = *class == '\0' || listing_name_fits(own, class, strlen(class));
    free(own);
    for (size_t i = 0; i < thrown->names.count; i++)
        found |= listing_name_fits(thrown->names.items[i], class, strlen(class));
    return found;
}

bool breakpoint_check_throw(Buffer *out, const Model *model, const Event *thrown)
{
    const ModelFrame *frame = model_top_frame(model_thread(model, thrown->thread));
    for (size_t i = 0; i < breakpoints.count; i++) {
        const Breakpoint *breakpoint = &breakpoints.items[i];
        if (breakpoint->kind == ON_THROW && is_instance(thrown, breakpoint->name) &&
            stop_if_due(out, breakpoint, model, frame))
            return true;
    }
    return false;
}

static bool is_written_by(const Breakpoint *watch, const Event *event)
{
    if (*watch->name == '.' || *watch->name == '[')
        return event->object == watch->object && text_ends_with(event->name, watch->name);
    return (watch->object != 0 && event->object == watch->object) ||
           ends_with_part(event->name, '.', watch->name) || ends_with_part(event->name, '$', watch->name) ||
           (event->object < 0 && ends_with_part(watch->name, '.', event->name)) ||
           (event->object == 0 && is_number(watch->name) && strtol(watch->name, NULL, 10) == event->number);
}

static bool check_write(Buffer *out, const Model *model, const Event *event)
{
    for (size_t i = 0; i < breakpoints.count; i++) {
        const Breakpoint *watch = &breakpoints.items[i];
        if (watch->kind != ON_CHANGE || !is_written_by(watch, event))
            continue;
        const Cell *cell = model_cell_set_by(model, event);
        const char *old = cell != NULL ? cell->value : NULL;
        if (old != NULL && text_equals(old, event->value))
            return false;
        buffer_format(out, "Watch %d: %s changes ", watch->number, event->name);
        if (old != NULL) {
            append_text(out, "from ");
            append_value(out, old);
            append_byte(out, ' ');
        }
        append_text(out, "to ");
        append_value(out, event->value);
        append_byte(out, '\n');
        return true;
    }
    return false;
}

static bool check_collection(Buffer *out, const ModelObject *collection)
{
    for (size_t i = 0; i < breakpoints.count; i++) {
        if (breakpoints.items[i].object == collection->id) {
            buffer_format(out, "Watch %d: %s changes\n", breakpoints.items[i].number,
                          value_without_kind(collection->value));
            return true;
        }
    }
    return false;
}

// What unwatched code has written arrives as a new description of the object, or of some of its elements.
static bool check_rewrite(Buffer *out, const Model *model, const Event *event)
{
    const ModelObject *object = model_object_by_id(model, event->object);
    if (object != NULL && object->shape != NULL)
        return check_collection(out, object);
    Buffer name = {0};
    bool changed = false;
    for (size_t i = 0; object != NULL && !changed && i < event->values.count; i++) {
        int64_t position = event->from + (int64_t)i;
        const char *owner = value_without_kind(object->value);
        if (model_cell(object, position) == NULL)
            continue;
        name.length = 0;
        if (object->names != NULL)
            buffer_format(&name, "%.*s.%s", (int)strcspn(owner, "."), owner, object->names[position]);
        else
            buffer_format(&name, "%s[%lld]", owner, (long long)position);
        changed = check_write(out, model,
                              &(Event){EVENT_SET, .object = object->id, .number = position,
                                       .name = name.bytes, .value = event->values.items[i]});
    }
    buffer_free(&name);
    return changed;
}

bool breakpoint_check_change(Buffer *out, const Model *model, const Event *event)
{
    if ((event->kind == EVENT_OBJECT || event->kind == EVENT_ELEMENTS) && breakpoints.count > 0)
        return check_rewrite(out, model, event);
    return event->kind == EVENT_SET && event->name != NULL && event->value != NULL &&
           check_write(out, model, event);
}
