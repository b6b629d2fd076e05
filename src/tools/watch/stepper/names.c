// Looks names up in a frame, and among the classes.
#include "tools/watch/stepper/names.h"

#include "tools/watch/output/phrases.h"
#include "util/c_string.h"

static const char *cell_value(const Cell *cell)
{
    return cell == NULL ? NULL : cell->value;
}

const char *names_find_local(const ModelFrame *frame, const char *name)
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

const char *names_find_class(const Model *model, const char *name)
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
        if (value != NULL && (found == NULL || (frame != NULL && listing_name_fits(frame->method->class->name,
                                                                                   class, length))))
            found = value;
    }
    return found;
}

const char *names_find(const Model *model, const ModelFrame *frame, const char *name)
{
    const char *value = names_find_local(frame, name);
    const char *self = names_find_local(frame, "this");
    if (value == NULL && self != NULL)
        value = cell_value(model_field(model_object(model, self), name));
    if (value == NULL)
        value = find_static(model, frame, name);
    return value != NULL ? value : names_find_class(model, name);
}
