// Applies the events about objects to a Model.
#include "tools/watch/events/model_parts.h"

#include <search.h>

enum { FEWEST_BUCKETS = 64 };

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

static void free_object(ModelObject *object)
{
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

// The link that leads to the object, or the one at the end of its bucket.
static ModelObject **link_to(const Model *model, int64_t id)
{
    ModelObject **link = &model->buckets[(uint64_t)id & (model->bucket_count - 1)];
    while (*link != NULL && (*link)->id != id)
        link = &(*link)->next_in_bucket;
    return link;
}

ModelObject *model_object_by_id(const Model *model, int64_t id)
{
    return model->bucket_count == 0 ? NULL : *link_to(model, id);
}

// In no order, for free().
static ModelObject **list_objects(const Model *model)
{
    ModelObject **objects = MEMORY_NEW(ModelObject *, model->object_count), **next = objects;
    for (size_t i = 0; i < model->bucket_count; i++) {
        for (ModelObject *object = model->buckets[i]; object != NULL; object = object->next_in_bucket)
            *next++ = object;
    }
    return objects;
}

static int compare_objects(const void *left, const void *right)
{
    return model_compare_ids(*(ModelObject *const *)left, *(ModelObject *const *)right);
}

void model_visit_objects(const Model *model, void (*visit)(const ModelObject *object, void *context),
                         void *context)
{
    ModelObject **objects = list_objects(model);
    qsort(objects, model->object_count, sizeof *objects, compare_objects);
    for (size_t i = 0; i < model->object_count; i++)
        visit(objects[i], context);
    free(objects);
}

void model_free_objects(Model *model)
{
    ModelObject **objects = list_objects(model);
    for (size_t i = 0; i < model->object_count; i++)
        free_object(objects[i]);
    free(objects);
    free(model->buckets);
}

static void grow_buckets(Model *model)
{
    ModelObject **objects = list_objects(model);
    free(model->buckets);
    model->bucket_count = model->bucket_count == 0 ? FEWEST_BUCKETS : 4 * model->bucket_count;
    model->buckets = MEMORY_NEW(ModelObject *, model->bucket_count);
    for (size_t i = 0; i < model->object_count; i++) {
        objects[i]->next_in_bucket = NULL;
        *link_to(model, objects[i]->id) = objects[i];
    }
    free(objects);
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
    if (model->object_count == model->bucket_count)
        grow_buckets(model);
    *link_to(model, object->id) = object;
    model->object_count++;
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
            *link_to(model, object->id) = object->next_in_bucket;
            model->object_count--;
            free_object(object);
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
