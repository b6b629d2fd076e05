// Applies the events about objects to a Model.
#include "tools/watch/events/model_parts.h"

#include <search.h>

static void free_far_element(void *element)
{
    free(((FarElement *)element)->cell.value);
    free(element);
}

static void forget_far_elements(ModelObject *object)
{
    tdestroy(object->far, free_far_element);
    object->far = NULL;
    object->far_count = 0;
}

void model_free_object(void *memory)
{
    ModelObject *object = memory;
    for (size_t i = 0; object->names != NULL && i < object->count; i++)
        free(object->names[i]);
    forget_far_elements(object);
    cells_free(object->cells, object->count);
    free(object->names);
    free(object->rest.value);
    free(object->shape);
    free(object->value);
    free(object);
}

static void add_object(Model *model, const Event *event, int64_t thrown_after)
{
    ModelObject *object = MEMORY_NEW(ModelObject, 1);
    size_t count = event->values.count;
    *object = (ModelObject){event->object,
                            memory_copy_text(event->value),
                            event->number,
                            memory_copy_text(event->state),
                            count,
                            .cells = MEMORY_NEW(Cell, count),
                            .told_after = model->step,
                            .thrown_after = thrown_after};
    cell_set(&object->rest, event->text, 0);
    if (event->number < 0)
        object->names = MEMORY_NEW(char *, count);
    for (size_t i = 0; i < count; i++) {
        cell_set(&object->cells[i], event->values.items[i], 0);
        if (object->names != NULL)
            object->names[i] = memory_copy_text(i < event->names.count ? event->names.items[i] : "?");
    }
    memory_checked(tsearch(object, &model->objects, model_compare_ids));
}

static void set_cell(ModelObject *object, int64_t position, const char *value, int64_t origin)
{
    if ((uint64_t)position < object->count) {
        cell_set(&object->cells[position], value, origin);
        return;
    }
    if (position < 0 || position >= object->length || object->shape != NULL)
        return;
    FarElement *element = model_find_by_id(&object->far, position);
    if (element == NULL) {
        // Only an array that is too long to be followed whole gets this far, and it has no `rest`.
        if (object->far_count == WHOLE_ARRAY)
            forget_far_elements(object);
        element = MEMORY_NEW(FarElement, 1);
        element->index = position;
        memory_checked(tsearch(element, &object->far, model_compare_ids));
        object->far_count++;
    }
    cell_set(&element->cell, value, origin);
}

static void splice(ModelObject *object, const Event *event)
{
    size_t from = (size_t)event->from, removed = (size_t)event->removed, added = event->values.count;
    if (object->shape == NULL || object->names != NULL || from > object->count ||
        removed > object->count - from)
        return;
    size_t after = object->count - from - removed;
    for (size_t i = from; i < from + removed; i++)
        free(object->cells[i].value);
    if (added > removed)
        object->cells = memory_resize(object->cells, (from + added + after) * sizeof(Cell));
    memmove(object->cells + from + added, object->cells + from + removed, after * sizeof(Cell));
    for (size_t i = 0; i < added; i++)
        object->cells[from + i] = (Cell){memory_copy_text(event->values.items[i]), 0};
    object->count = from + added + after;
    object->length = event->number;
}

void model_apply_to_object(Model *model, const Event *event)
{
    ModelObject *object = model_object_by_id(model, event->object);
    if (event->kind == EVENT_OBJECT || event->kind == EVENT_FREE) {
        int64_t thrown_after = object != NULL ? object->thrown_after : 0;
        if (object != NULL) {
            tdelete(object, &model->objects, model_compare_ids);
            model_free_object(object);
        }
        if (event->kind == EVENT_OBJECT)
            add_object(model, event, thrown_after);
    } else if (object != NULL && event->kind == EVENT_SET) {
        set_cell(object, event->number, event->value, model->step);
    } else if (object != NULL && event->removed >= 0) {
        splice(object, event);
    } else if (object != NULL) {
        for (size_t i = 0; i < event->values.count; i++)
            set_cell(object, event->from + (int64_t)i, event->values.items[i], 0);
    }
}
