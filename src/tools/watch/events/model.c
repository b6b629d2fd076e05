// Applies events to a Model. web/replay.js does the same for the page.
#include "tools/watch/events/model_parts.h"
#include "tools/watch/output/phrases.h"

#include <search.h>

int model_compare_ids(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

void *model_find_by_id(void *const *tree, int64_t id)
{
    void **node = tfind(&id, tree, model_compare_ids);
    return node == NULL ? NULL : *node;
}

const ListedMethod *model_method(const Model *model, int64_t id)
{
    return model_find_by_id(&model->methods, id);
}

void cell_set(Cell *cell, const char *value, int64_t origin)
{
    if (value == NULL || cell->value == NULL || strcmp(cell->value, value) != 0) {
        free(cell->value);
        cell->value = value == NULL || *value == '\0' ? NULL : memory_copy_text(value);
    }
    cell->origin = origin;
}

void cells_free(Cell *cells, size_t count)
{
    for (size_t i = 0; i < count; i++)
        free(cells[i].value);
    free(cells);
}

static void push(const Model *model, ModelFrame *frame, const char *value)
{
    LIST_ADD(frame->stack) = (Cell){memory_copy_text(value), model->step};
}

// The lowest `kept` values were there already.
static void set_stack(const Model *model, ModelFrame *frame, Texts stack, size_t kept)
{
    while (frame->stack.count > kept || frame->stack.count > stack.count)
        free(frame->stack.items[--frame->stack.count].value);
    for (size_t i = 0; i < stack.count; i++) {
        if (i == frame->stack.count)
            push(model, frame, stack.items[i]);
        else if (i < frame->stack.count && *stack.items[i] != '\0')
            cell_set(&frame->stack.items[i], stack.items[i], frame->stack.items[i].origin);
    }
}

static void jump(ModelFrame *frame, int64_t pc)
{
    const ListedInstruction *target =
        frame->at->pc == pc ? frame->at : listing_instruction(frame->method, pc);
    if (target != NULL)
        frame->at = target;
    frame->calling = false;
}

static void resume(ModelFrame *frame)
{
    if (frame->calling)
        frame->at = listing_following(frame->method, frame->at);
    frame->calling = false;
}

static void apply_step(Model *model, ModelThread *thread, ModelFrame *frame, const Event *event)
{
    model->step = event->step;
    jump(frame, event->pc);
    size_t kept = frame->stack.count - model_operand_count(frame);
    thread->passed.count = 0;
    for (size_t i = kept; event->calling && i < frame->stack.count; i++)
        LIST_ADD(thread->passed) = frame->stack.items[i].origin;
    set_stack(model, frame, event->stack, kept);

    frame->calling = event->calling;
    if (event->next != NO_PC)
        jump(frame, event->next);
    else if (!event->calling && !event->threw && !bytecode_is_return(frame->at->opcode))
        frame->at = listing_following(frame->method, frame->at);
}

static void apply_set(Model *model, ModelFrame *frame, const Event *event)
{
    if (event->stack.items != NULL && frame != NULL) {
        set_stack(model, frame, event->stack, frame->stack.count);
        resume(frame);
    }
    if (event->object != 0)
        model_apply_to_object(model, event);
    if (event->object != 0 || frame == NULL || event->number < 0 ||
        event->number >= frame->method->max_locals)
        return;
    Cell *cell = &frame->locals[event->number];
    cell_set(cell, event->value, model->step);
    // JVMS 2.6.1: writing half of a long or a double destroys it.
    if (value_slots(cell->value) == 2)
        cell_set(cell + 1, NULL, 0);
    if (cell > frame->locals && value_slots(cell[-1].value) == 2)
        cell_set(cell - 1, NULL, 0);
}

static void apply_call(Model *model, ModelThread *thread, const Event *event)
{
    const ListedMethod *method = model_method(model, event->method);
    if (method == NULL)
        return;
    ModelFrame *frame = &LIST_ADD(thread->frames);
    *frame = (ModelFrame){.id = event->frame, .method = method, .at = method->instructions};
    jump(frame, event->pc);
    frame->calling = event->calling;
    frame->locals = MEMORY_NEW(Cell, method->max_locals);
    size_t argument = 0;
    for (size_t slot = 0; slot < event->values.count && slot < (size_t)method->max_locals; slot++) {
        if (*event->values.items[slot] == '\0')
            continue;
        bool passed = event->direct && argument < thread->passed.count;
        cell_set(&frame->locals[slot], event->values.items[slot],
                 passed ? thread->passed.items[argument++] : 0);
    }
    set_stack(model, frame, event->stack, 0);
}

static void pop_frame(ModelThread *thread)
{
    ModelFrame *frame = &thread->frames.items[--thread->frames.count];
    cells_free(frame->locals, (size_t)frame->method->max_locals);
    cells_free(frame->stack.items, frame->stack.count);
}

static void apply_return(const Model *model, ModelThread *thread, const Event *event)
{
    pop_frame(thread);
    ModelFrame *caller = model_top_frame(thread);
    if (caller == NULL || !event->direct)
        return;
    if (event->value != NULL)
        push(model, caller, event->value);
    resume(caller);
}

static void apply_monitor(ModelThread *thread, const Event *event)
{
    if (strcmp(event->state, "enter") == 0) {
        LIST_ADD(thread->locks) = memory_copy_text(event->value);
        return;
    }
    for (size_t i = thread->locks.count; i-- > 0;) {
        if (strcmp(thread->locks.items[i], event->value) == 0) {
            free(thread->locks.items[i]);
            LIST_REMOVE(thread->locks, i);
            return;
        }
    }
}

static void free_thread(ModelThread *thread)
{
    while (thread->frames.count > 0)
        pop_frame(thread);
    for (size_t i = 0; i < thread->locks.count; i++)
        free(thread->locks.items[i]);
    free(thread->frames.items);
    free(thread->locks.items);
    free(thread->passed.items);
    free(thread->name);
    free(thread);
}

static void apply_thread(Model *model, const Event *event)
{
    for (size_t i = 0; i < model->threads.count; i++) {
        if (model->threads.items[i]->id == event->thread) {
            free_thread(model->threads.items[i]);
            LIST_REMOVE(model->threads, i);
        }
    }
    model->last_thread = NULL;
    if (strcmp(event->state, "ended") == 0)
        return;
    ModelThread *thread = MEMORY_NEW(ModelThread, 1);
    thread->id = event->thread;
    thread->name = memory_copy_text(event->name);
    LIST_ADD(model->threads) = thread;
}

static void apply_listing(Model *model, const Listing *listing)
{
    ModelClass class = {listing, listing->source, MEMORY_NEW(char *, listing->constant_count)};
    for (size_t i = 0; class.source == NULL && i < model->classes.count; i++) {
        if (strcmp(model->classes.items[i].listing->file, listing->file) == 0)
            class.source = model->classes.items[i].source;
    }
    LIST_ADD(model->classes) = class;
    for (size_t i = 0; i < listing->method_count; i++)
        memory_checked(tsearch(&listing->methods[i], &model->methods, model_compare_ids));
}

static void apply_resolve(Model *model, const Event *event)
{
    const ListedMethod *method = model_method(model, event->method);
    const ListedConstant *constant = method == NULL ? NULL : listing_constant(method->class, event->number);
    if (constant == NULL)
        return;
    char **target = &model_class(model, method->class)->targets[constant - method->class->constants];
    free(*target);
    *target = memory_copy_text(event->text);
}

static void apply_throw(const Model *model, const Event *event)
{
    ModelObject *exception = model_object(model, event->value);
    if (exception != NULL && exception->thrown_after == 0)
        exception->thrown_after = model->step + 1;
}

static void apply_to_thread(Model *model, ModelThread *thread, const Event *event)
{
    model->last_thread = thread;
    ModelFrame *frame = model_top_frame(thread);
    if (frame != NULL && frame->id != event->frame)
        frame = NULL;
    if (event->kind == EVENT_SET)
        apply_set(model, frame, event);
    else if (event->kind == EVENT_CALL)
        apply_call(model, thread, event);
    else if (event->kind == EVENT_MONITOR)
        apply_monitor(thread, event);
    else if (frame == NULL)
        return;
    else if (event->kind == EVENT_STEP)
        apply_step(model, thread, frame, event);
    else if (event->kind == EVENT_RETURN)
        apply_return(model, thread, event);
    else if (event->kind == EVENT_THROW)
        apply_throw(model, event);
    else if (event->kind == EVENT_UNWIND)
        pop_frame(thread);
    else if (event->kind == EVENT_HANDLER) {
        set_stack(model, frame, (Texts){&event->value, 1}, 0);
        jump(frame, event->pc);
    }
}

void model_apply(Model *model, const Event *event)
{
    switch (event->kind) {
    case EVENT_START:
        free(model->program);
        model->program = memory_copy_text(event->name);
        break;
    case EVENT_CLASS:
        if (event->listing != NULL)
            apply_listing(model, event->listing);
        break;
    case EVENT_RESOLVE:
        apply_resolve(model, event);
        break;
    case EVENT_OBJECT:
    case EVENT_ELEMENTS:
    case EVENT_FREE:
        model_apply_to_object(model, event);
        break;
    case EVENT_THREAD:
        apply_thread(model, event);
        break;
    default: {
        ModelThread *thread = model_thread(model, event->thread);
        if (thread != NULL)
            apply_to_thread(model, thread, event);
    }
    }
}

static void keep_method(UNUSED void *method)
{
}

void model_clear(Model *model)
{
    for (size_t i = 0; i < model->threads.count; i++)
        free_thread(model->threads.items[i]);
    for (size_t i = 0; i < model->classes.count; i++) {
        ModelClass *class = &model->classes.items[i];
        for (size_t constant = 0; constant < class->listing->constant_count; constant++)
            free(class->targets[constant]);
        free(class->targets);
    }
    free(model->threads.items);
    free(model->classes.items);
    free(model->program);
    model_free_objects(model);
    tdestroy(model->methods, keep_method);
    *model = (Model){0};
}
