// Values and objects, as the stepper shows them.
#include "tools/watch/output/phrases.h"
#include "tools/watch/output/readable.h"
#include "tools/watch/stepper/expression.h"
#include "tools/watch/stepper/view.h"
#include "util/c_string.h"
#include "util/terminal.h"

enum { HEAP_OBJECTS = 60, HEAP_ELEMENTS = 12 };

static void append_object(Buffer *out, const Model *model, const ModelObject *object, size_t limit)
{
    append_value(out, object->value);
    if (object->names == NULL || object->count > 0) {
        append_byte(out, ' ');
        append_contents(out, model, object, limit);
    }
}

void view_print(const View *view, const char *argument)
{
    Arena arena = {.scratch = true};
    Evaluation result = expression_evaluate(&arena, view->model, view->frame, argument);
    const ModelObject *object = model_object(view->model, result.value);
    if (result.value == NULL) {
        append_text(view->out, result.problem);
    } else {
        terminal_append_escaped(view->out, argument, strlen(argument));
        append_text(view->out, " = ");
        if (object != NULL)
            append_object(view->out, view->model, object, SHOWN_ELEMENTS);
        else
            append_value(view->out, result.value);
    }
    append_byte(view->out, '\n');
    arena_release(&arena);
}

typedef struct {
    const View *view;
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
    append_spaces(listing->view->out, 2);
    append_object(listing->view->out, listing->view->model, object, HEAP_ELEMENTS);
    append_byte(listing->view->out, '\n');
}

void view_heap(const View *view, const char *argument)
{
    size_t count = 0;
    model_visit_objects(view->model, count_object, &count);
    HeapListing listing = {
        view, count > HEAP_OBJECTS && !text_equals(argument, "all") ? count - HEAP_OBJECTS : 0, 0};
    model_visit_objects(view->model, list_object, &listing);
    if (listing.skipped > 0)
        buffer_format(view->out, "These are the newest of %zu objects; heap all shows the others.\n", count);
    if (count == 0)
        append_text(view->out, "Watched code has not met an object yet.\n");
}
