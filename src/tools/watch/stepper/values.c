// Values and objects, as the stepper finds and shows them.
#include "tools/watch/output/phrases.h"
#include "tools/watch/stepper/view.h"
#include "util/c_string.h"

enum { HEAP_OBJECTS = 60, HEAP_ELEMENTS = 12 };

static const char *cell_value(const Cell *cell)
{
    return cell == NULL ? NULL : cell->value;
}

static const char *find_local(const ModelFrame *frame, const char *name)
{
    char *end;
    long number = strtol(name, &end, 10);
    for (int slot = 0; frame != NULL && slot < frame->method->max_locals; slot++) {
        const char *known = listing_variable_name(frame->method, slot, frame->at->pc);
        if ((known != NULL && text_equals(known, name)) || (end != name && *end == '\0' && number == slot))
            return frame->locals[slot].value;
    }
    return NULL;
}

// By its own name, or by the innermost part of that.
static const char *find_class(const Model *model, const char *name)
{
    const char *found = NULL;
    const ModelObject *statics;
    for (int64_t id = -1; (statics = model_object_by_id(model, id)) != NULL; id--) {
        const char *class = value_without_kind(statics->value);
        ptrdiff_t start = (ptrdiff_t)strcspn(class, ".") - (ptrdiff_t)strlen(name);
        if (start >= 0 && text_starts_with(class + start, name) &&
            (start == 0 || (found == NULL && class[start - 1] == '$')))
            found = statics->value;
    }
    return found;
}

// A static field of any class, those of the frame's own first.
static const char *find_static(const Model *model, const ModelFrame *frame, const char *name)
{
    const char *found = NULL;
    const ModelObject *statics;
    for (int64_t id = -1; (statics = model_object_by_id(model, id)) != NULL; id--) {
        const char *class = value_without_kind(statics->value);
        size_t length = strcspn(class, ".");
        const char *value = cell_value(model_field(statics, name));
        if (value != NULL &&
            (found == NULL || (frame != NULL && listing_is_called(frame->method->class, class, length))))
            found = value;
    }
    return found;
}

static const char *find_name(const Model *model, const ModelFrame *frame, const char *name)
{
    const char *value = find_local(frame, name);
    const char *self = find_local(frame, "this");
    if (value == NULL && self != NULL)
        value = cell_value(model_field(model_object(model, self), name));
    if (value == NULL)
        value = find_static(model, frame, name);
    return value != NULL ? value : find_class(model, name);
}

// The first name of an expression, or the class after a package's names. Moves `rest` past it.
static const char *find_start(const Model *model, const ModelFrame *frame, const char **rest)
{
    for (bool first = true;; first = false, ++*rest) {
        size_t length = strcspn(*rest, ".[");
        char *name = memory_checked(strndup(*rest, length));
        const char *value = first ? find_name(model, frame, name) : find_class(model, name);
        free(name);
        *rest += length;
        if (value != NULL || **rest != '.')
            return value;
    }
}

// The result may last only until the next call.
static const char *find_member(const Model *model, const ModelObject *object, const char *name)
{
    static Buffer length;
    if (object != NULL && object->length >= 0 && text_equals(name, "length")) {
        length.length = 0;
        buffer_format(&length, "I:%lld", (long long)object->length);
        return length.bytes;
    }
    const char *value = cell_value(model_field(object, name));
    return value == NULL && object != NULL && object->id < 0 ? find_class(model, name) : value;
}

const char *view_evaluate(const Model *model, const ModelFrame *frame, const char *expression)
{
    const char *value = NULL;
    const char *rest = strchr(expression, '#');
    if (rest != NULL) {
        const ModelObject *object = model_object_by_id(model, strtoll(rest + 1, (char **)&rest, 10));
        value = object == NULL ? NULL : object->value;
    } else {
        rest = expression;
        value = find_start(model, frame, &rest);
    }
    while (value != NULL && *rest != '\0') {
        const ModelObject *object = model_object(model, value);
        bool indexed = *rest++ == '[';
        rest += strspn(rest, " ");
        size_t length = strcspn(rest, indexed ? " ]" : ".[");
        char *part = memory_checked(strndup(rest, length));
        rest += length + strspn(rest + length, " ]");
        if (indexed) {
            const char *digits = *part >= '0' && *part <= '9' ? part : find_name(model, frame, part);
            size_t index = digits == NULL ? SIZE_MAX : (size_t)value_as_index(digits);
            value = object != NULL && object->length >= 0 && index < object->count
                        ? object->cells[index].value
                        : NULL;
        } else {
            value = find_member(model, object, part);
        }
        free(part);
    }
    return value;
}

static void append_contents(Buffer *out, const ModelObject *object, size_t limit)
{
    size_t shown = object->names != NULL || object->count < limit ? object->count : limit;
    if (object->names != NULL && shown == 0)
        return;
    append_text(out, " {");
    for (size_t i = 0; i < shown; i++) {
        append_text(out, i > 0 ? ", " : "");
        if (object->names != NULL)
            buffer_format(out, "%s = ", object->names[i]);
        append_value(out, object->cells[i].value);
    }
    if (object->length > (int64_t)shown)
        buffer_format(out, "%s... %lld more", shown > 0 ? ", " : "",
                      (long long)(object->length - (int64_t)shown));
    append_byte(out, '}');
}

void view_print(const View *view, const char *argument)
{
    const char *value = view_evaluate(view->model, view->frame, argument);
    if (value == NULL) {
        buffer_format(view->out,
                      "There is no '%s' here. Try a local's name or slot, p.x, Class.field, #2, or a[0]",
                      argument);
        buffer_format(view->out, " (the first %d elements are recorded).\n", SHOWN_ELEMENTS);
        return;
    }
    buffer_format(view->out, "%s = ", argument);
    append_value(view->out, value);
    const ModelObject *object = model_object(view->model, value);
    if (object != NULL)
        append_contents(view->out, object, SHOWN_ELEMENTS);
    append_byte(view->out, '\n');
}

typedef struct {
    Buffer *out;
    size_t skipped; // how many of the oldest objects to leave out
    size_t seen;
} HeapListing;

static void count_object(const ModelObject *object, void *count)
{
    *(size_t *)count += object->id > 0;
}

static void list_object(const ModelObject *object, void *context)
{
    HeapListing *listing = context;
    if (object->id > 0 && listing->seen++ < listing->skipped)
        return;
    buffer_format(listing->out, "  %s", value_without_kind(object->value));
    append_contents(listing->out, object, HEAP_ELEMENTS);
    append_byte(listing->out, '\n');
}

void view_heap(const View *view, const char *argument)
{
    size_t count = 0;
    model_visit_objects(view->model, count_object, &count);
    HeapListing listing = {
        view->out, count > HEAP_OBJECTS && !text_equals(argument, "all") ? count - HEAP_OBJECTS : 0, 0};
    model_visit_objects(view->model, list_object, &listing);
    if (listing.skipped > 0)
        buffer_format(view->out, "These are the newest of %zu objects; heap all shows the others.\n", count);
    if (count == 0)
        append_text(view->out, "Watched code has not met an object yet.\n");
}
