// Questions to a Model, and the events that would rebuild one.
#include "tools/watch/events/model_parts.h"
#include "tools/watch/output/phrases.h"
#include "util/c_string.h"

#include <search.h>

ModelThread *model_thread(const Model *model, int64_t id)
{
    if (model->last_thread != NULL && model->last_thread->id == id)
        return model->last_thread;
    for (size_t i = 0; i < model->threads.count; i++) {
        if (model->threads.items[i]->id == id)
            return model->threads.items[i];
    }
    return NULL;
}

ModelClass *model_class(const Model *model, const Listing *listing)
{
    for (size_t i = 0; i < model->classes.count; i++) {
        if (model->classes.items[i].listing == listing)
            return &model->classes.items[i];
    }
    return NULL;
}

const char *model_source_line(const Model *model, const Listing *listing, int line)
{
    return json_string_value(json_array_get(model_class(model, listing)->source, (size_t)line - 1));
}

const char *model_take_hint(const Model *model, const Listing *listing, Hints *given)
{
    static Buffer hint;
    if (!given->names && listing_lacks_names(listing)) {
        given->names = true;
        return "compile with javac -g to see the names of locals";
    }
    if (given->source || *listing->file == '\0' || model_class(model, listing)->source != NULL)
        return NULL;
    given->source = true;
    hint.length = 0;
    buffer_format(&hint, "%s was not found; name its folder with --source-path", listing->file);
    return hint.bytes;
}

ModelObject *model_object(const Model *model, const char *value)
{
    if (value == NULL || strncmp(value, "A:", 2) != 0 || value[2] == '"')
        return NULL;
    const char *number = strrchr(value, '#');
    if (number != NULL)
        return model_object_by_id(model, strtoll(number + 1, NULL, 10));
    ModelObject *statics;
    for (int64_t id = -1; (statics = model_object_by_id(model, id)) != NULL; id--) {
        if (strcmp(statics->value, value) == 0)
            break;
    }
    return statics;
}

Cell *model_field(const ModelObject *object, const char *name)
{
    // A subclass's fields come last, and hide those of its superclasses.
    for (size_t i = object == NULL || object->names == NULL ? 0 : object->count; i-- > 0;) {
        if (strcmp(object->names[i], name) == 0)
            return &object->cells[i];
    }
    return NULL;
}

const Cell *model_cell(const ModelObject *object, int64_t position)
{
    if (object != NULL && (uint64_t)position < object->count)
        return &object->cells[position];
    if (object == NULL || position < 0 || position >= object->length)
        return NULL;
    const FarElement *element = model_find_by_id(&object->far, position);
    return element != NULL ? &element->cell : object->rest.value != NULL ? &object->rest : NULL;
}

const char *model_unboxed(const Model *model, const char *value)
{
    static const char *const boxes[] = {"A:Integer#", "A:Long#",  "A:Double#", "A:Character#",
                                        "A:Boolean#", "A:Float#", "A:Short#",  "A:Byte#"};
    for (size_t i = 0; value != NULL && i < COUNT_OF(boxes); i++) {
        const Cell *held =
            text_starts_with(value, boxes[i]) ? model_field(model_object(model, value), "value") : NULL;
        if (held != NULL)
            return held->value;
    }
    return NULL;
}

static Cell *local_cell(const ModelFrame *frame, int64_t slot)
{
    bool exists = frame != NULL && slot >= 0 && slot < frame->method->max_locals;
    return exists ? &frame->locals[slot] : NULL;
}

const Cell *model_cell_set_by(const Model *model, const Event *event)
{
    if (event->object != 0)
        return model_cell(model_object_by_id(model, event->object), event->number);
    return local_cell(model_top_frame(model_thread(model, event->thread)), event->number);
}

size_t model_operand_count(const ModelFrame *frame)
{
    size_t count = 0;
    for (int slots = 0; !frame->calling && slots < frame->at->pops && count < frame->stack.count; count++)
        slots += value_slots(frame->stack.items[frame->stack.count - 1 - count].value);
    return count;
}

const Cell *model_cell_read_by(const Model *model, const ModelFrame *frame)
{
    const ListedInstruction *at = frame->at;
    size_t count = model_operand_count(frame);
    const Cell *operands = count == 0 ? NULL : &frame->stack.items[frame->stack.count - count];
    const char *dot = strrchr(at->comment, '.');
    if (at->local >= 0 && !bytecode_is_store(at->opcode))
        return local_cell(frame, at->local);
    if (at->opcode >= BC_iaload && at->opcode <= BC_saload && count == 2)
        return model_cell(model_object(model, operands[0].value), value_as_index(operands[1].value));
    if (at->opcode == BC_getfield && count == 1 && dot != NULL)
        return model_field(model_object(model, operands[0].value), dot + 1);
    if (at->opcode != BC_getstatic || dot == NULL)
        return NULL;
    Buffer class = {0};
    buffer_format(&class, "A:%.*s.class", (int)(dot - at->comment), at->comment);
    const Cell *cell = model_field(model_object(model, class.bytes), dot + 1);
    buffer_free(&class);
    return cell;
}

typedef struct {
    EventSink *sink;
    void *context;
    int64_t object; // the one being described
} Audience;

// The caller frees the items.
static Texts cell_values(const Cell *cells, size_t count)
{
    const char **items = MEMORY_NEW(const char *, count);
    for (size_t i = 0; i < count; i++)
        items[i] = cells[i].value == NULL ? "" : cells[i].value;
    return (Texts){items, count};
}

static void describe_far_element(const void *node, VISIT order, void *closure)
{
    const Audience *audience = closure;
    const FarElement *element = *(FarElement *const *)node;
    const char *value = element->cell.value;
    if ((order == postorder || order == leaf) && value != NULL)
        audience->sink(audience->context,
                       &(Event){EVENT_ELEMENTS, .object = audience->object, .from = element->index,
                                .removed = -1, .values = {&value, 1}, .number = -1});
}

static void describe_object(const ModelObject *object, void *context)
{
    Audience *audience = context;
    Event event = {EVENT_OBJECT,
                   .object = object->id,
                   .value = object->value,
                   .number = object->length,
                   .state = object->shape,
                   .text = object->rest.value,
                   .values = cell_values(object->cells, object->count)};
    if (object->names != NULL)
        event.names = (Texts){(const char *const *)object->names, object->count};
    audience->sink(audience->context, &event);
    free((void *)event.values.items);
    audience->object = object->id;
    twalk_r(object->far, describe_far_element, audience);
}

static void describe_class(const ModelClass *class, EventSink *sink, void *context)
{
    const Listing *listing = class->listing;
    sink(context, &(Event){EVENT_CLASS, .name = listing->name, .state = "listed", .listing = listing});
    for (size_t i = 0; i < listing->constant_count; i++) {
        const ListedConstant *constant = &listing->constants[i];
        if (class->targets[i] != NULL)
            sink(context, &(Event){EVENT_RESOLVE, .earlier = true, .method = listing->methods[0].id,
                                   .number = constant->index, .state = constant->kind, .name = constant->text,
                                   .text = class->targets[i]});
    }
}

static void describe_thread(const ModelThread *thread, EventSink *sink, void *context)
{
    sink(context, &(Event){EVENT_THREAD, .thread = thread->id, .name = thread->name, .state = "started"});
    for (size_t i = 0; i < thread->frames.count; i++) {
        const ModelFrame *frame = &thread->frames.items[i];
        Event event = {EVENT_CALL,
                       .thread = thread->id,
                       .frame = frame->id,
                       .method = frame->method->id,
                       .name = frame->method->title,
                       .pc = frame->at->pc,
                       .calling = frame->calling,
                       .values = cell_values(frame->locals, (size_t)frame->method->max_locals),
                       .stack = cell_values(frame->stack.items, frame->stack.count)};
        sink(context, &event);
        free((void *)event.values.items);
        free((void *)event.stack.items);
    }
    for (size_t i = 0; i < thread->locks.count; i++)
        sink(context, &(Event){EVENT_MONITOR, .thread = thread->id, .state = "enter",
                               .value = thread->locks.items[i]});
}

void model_describe(const Model *model, EventSink *sink, void *context)
{
    if (model->program != NULL)
        sink(context, &(Event){EVENT_START, .number = TRACE_VERSION, .name = model->program});
    for (size_t i = 0; i < model->classes.count; i++)
        describe_class(&model->classes.items[i], sink, context);
    model_visit_objects(model, describe_object, &(Audience){sink, context, 0});
    for (size_t i = 0; i < model->threads.count; i++)
        describe_thread(model->threads.items[i], sink, context);
}
