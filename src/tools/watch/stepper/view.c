// Frames, threads and the constant pool, as the stepper shows them.
#include "tools/watch/stepper/view.h"

#include "tools/watch/output/explain.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/output/readable.h"
#include "util/c_string.h"

enum { CONTEXT = 2, LIST_CONTEXT = 7, WRAP_COLUMN = 78, MARGIN = 10, BACKTRACE_ENDS = 12, WHY_STEPS = 16 };

static void style(const View *view, Style style)
{
    append_style(view->out, view->color, style);
}

static void end_line(const View *view)
{
    style(view, STYLE_NONE);
    append_byte(view->out, '\n');
}

static void label(const View *view, const char *text)
{
    style(view, STYLE_FAINT);
    buffer_format(view->out, "  %-*s", MARGIN - 2, text);
    style(view, STYLE_NONE);
}

static void append_place(Buffer *out, const ModelFrame *frame)
{
    const char *file = frame->method->class->file;
    buffer_format(out, "%s @%d", frame->method->title, frame->at->pc);
    if (frame->at->line > 0)
        buffer_format(out, ", %s:%d", strchr(file, '/') != NULL ? strrchr(file, '/') + 1 : file,
                      frame->at->line);
}

// False if the source has none of these lines.
static bool show_source(const View *view, int middle, int context)
{
    bool any = false;
    for (int line = middle - context; line <= middle + context; line++) {
        const char *source = model_source_line(view->model, view->frame->method->class, line);
        bool is_current = line == view->frame->at->line;
        if (source == NULL)
            continue;
        style(view, is_current ? STYLE_SOURCE : STYLE_FAINT);
        buffer_format(view->out, "  %s %4d |%s%s", is_current ? "->" : "  ", line, *source != '\0' ? " " : "",
                      source);
        end_line(view);
        any = true;
    }
    return any;
}

void view_source(const View *view, const char *argument)
{
    long line = *argument == '\0' && view->frame != NULL ? view->frame->at->line : strtol(argument, NULL, 10);
    if (view->frame == NULL)
        append_text(view->out, "No watched method is running.\n");
    else if (line <= 0 || line > UINT16_MAX || !show_source(view, (int)line, LIST_CONTEXT))
        append_text(view->out, "There is no such line, or the source was not found.\n");
}

static void show_code(const View *view)
{
    const ListedMethod *method = view->frame->method;
    size_t current = (size_t)(view->frame->at - method->instructions);
    size_t first = current < CONTEXT ? 0 : current - CONTEXT;
    for (size_t i = first; i <= first + 2 * CONTEXT && i < method->instruction_count; i++) {
        const ListedInstruction *at = &method->instructions[i];
        style(view, i == current ? STYLE_BOLD : STYLE_FAINT);
        buffer_format(view->out, "  %s %4d  ", i == current ? "=>" : "  ", at->pc);
        size_t start = view->out->length;
        append_instruction(view->out, at);
        if (*at->comment != '\0') {
            append_spaces(view->out, 20 - text_width(view->out->bytes + start));
            buffer_format(view->out, " // %s", at->comment);
        }
        end_line(view);
    }
}

static void show_locals(const View *view)
{
    const ModelFrame *frame = view->frame;
    label(view, "locals");
    ptrdiff_t column = MARGIN;
    Buffer item = {0};
    for (int slot = 0; slot < frame->method->max_locals; slot += value_slots(frame->locals[slot].value)) {
        const char *value = frame->locals[slot].value;
        const char *name = listing_variable_name(frame->method, slot, frame->at->pc);
        item.length = 0;
        buffer_format(&item, value_slots(value) == 2 ? "%d-%d: " : "%d: ", slot, slot + 1);
        if (name != NULL && value != NULL)
            buffer_format(&item, "%s = ", name);
        append_readable(&item, view->model, value != NULL ? value : "-");
        if (column > MARGIN && column + text_width(item.bytes) > WRAP_COLUMN) {
            buffer_format(view->out, "\n%*s", MARGIN, "");
            column = MARGIN;
        }
        buffer_format(view->out, "%s%s", column > MARGIN ? "   " : "", item.bytes);
        column += text_width(item.bytes) + 3;
    }
    buffer_free(&item);
    append_text(view->out, frame->method->max_locals == 0 ? "none\n" : "\n");
}

// Returns how many slots it takes.
static int append_frame_stack(Buffer *out, const ModelFrame *frame)
{
    int slots = 0;
    append_byte(out, '[');
    for (size_t i = 0; i < frame->stack.count; i++) {
        append_text(out, i > 0 ? ", " : "");
        append_value(out, frame->stack.items[i].value);
        slots += value_slots(frame->stack.items[i].value);
    }
    append_byte(out, ']');
    return slots;
}

void view_frame(const View *view)
{
    const ModelFrame *frame = view->frame;
    style(view, STYLE_BOLD);
    buffer_format(view->out, "After step %lld: ", (long long)view->model->step);
    append_place(view->out, frame);
    if (view->model->threads.count > 1)
        buffer_format(view->out, ", thread %s", view->thread->name);
    end_line(view);

    if (frame->at->line > 0)
        show_source(view, frame->at->line, CONTEXT);
    show_code(view);
    show_locals(view);

    label(view, "stack");
    style(view, STYLE_VALUE);
    int slots = append_frame_stack(view->out, frame);
    style(view, STYLE_FAINT);
    buffer_format(view->out, "   %d of %d slots", slots, frame->method->max_stack);
    end_line(view);
    label(view, "next");
    explain_instruction(view->out, view->model, frame, false);
    end_line(view);
}

void view_backtrace(const View *view, const char *argument)
{
    size_t count = view->frame == NULL ? 0 : view->thread->frames.count;
    bool all = text_equals(argument, "all");
    for (size_t i = 0; i < count; i++) {
        if (!all && i == BACKTRACE_ENDS && count > 2 * BACKTRACE_ENDS) {
            buffer_format(view->out, "... %zu more frames; bt all shows them\n", count - 2 * BACKTRACE_ENDS);
            i = count - BACKTRACE_ENDS;
        }
        View outer = *view;
        outer.frame = &view->thread->frames.items[count - 1 - i];
        buffer_format(view->out, "#%zu  ", i);
        append_place(view->out, outer.frame);
        append_text(view->out, "   stack ");
        append_frame_stack(view->out, outer.frame);
        append_byte(view->out, '\n');
        show_locals(&outer);
    }
    if (count == 0)
        append_text(view->out, "No watched method is running.\n");
}

void view_pool(const View *view, const char *argument)
{
    const ModelClass *class = NULL;
    for (size_t i = 0; i < view->model->classes.count; i++) {
        const Listing *listing = view->model->classes.items[i].listing;
        if (*argument != '\0' ? listing_name_fits(listing->name, argument, strlen(argument))
                              : view->frame != NULL && listing == view->frame->method->class)
            class = &view->model->classes.items[i];
    }
    if (class == NULL) {
        append_text(view->out, "Name a class whose code has run.\n");
        return;
    }
    buffer_format(view->out, "The constant pool of %s, without its Utf8 entries:\n", class->listing->name);
    for (size_t i = 0; i < class->listing->constant_count; i++) {
        const ListedConstant *constant = &class->listing->constants[i];
        append_spaces(view->out, constant->index < 10 ? 3 : constant->index < 100 ? 2 : 1);
        buffer_format(view->out, "#%d %-14s %s", constant->index, constant->kind, constant->text);
        if (class->targets[i] != NULL) {
            style(view, STYLE_REMARK);
            buffer_format(view->out, "  -> resolved: %s", class->targets[i]);
        }
        end_line(view);
    }
}

static const ModelThread *lock_owner(const Model *model, const char *lock)
{
    for (size_t i = 0; i < model->threads.count; i++) {
        const ModelThread *thread = model->threads.items[i];
        for (size_t held = 0; held < thread->locks.count; held++) {
            if (text_equals(thread->locks.items[held], lock))
                return thread;
        }
    }
    return NULL;
}

void view_threads(const View *view, UNUSED const char *argument)
{
    for (size_t i = 0; i < view->model->threads.count; i++) {
        const ModelThread *thread = view->model->threads.items[i];
        const ModelFrame *frame = model_top_frame(thread);
        buffer_format(view->out, "%c %lld %s: ", thread == view->thread ? '*' : ' ', (long long)thread->id,
                      thread->name);
        if (frame != NULL)
            append_place(view->out, frame);
        else
            append_text(view->out, "in no watched method");
        if (frame != NULL && bytecode_is_invoke(frame->at->opcode))
            buffer_format(view->out, ", at a call of %s", frame->at->comment);
        for (size_t held = 0; held < thread->locks.count; held++)
            buffer_format(view->out, "; has locked %s", value_without_kind(thread->locks.items[held]));
        if (frame != NULL && frame->at->opcode == BC_monitorenter && frame->stack.count > 0) {
            const char *lock = frame->stack.items[frame->stack.count - 1].value;
            const ModelThread *owner = lock_owner(view->model, lock);
            if (owner != NULL && owner != thread)
                buffer_format(view->out, "; waits for %s, which %s holds", value_without_kind(lock),
                              owner->name);
        }
        append_byte(view->out, '\n');
    }
}

// Shows the step that put the cell's value there, and under it where that step's own inputs came from.
static void show_origin(const View *view, const Cell *cell, int depth, int *budget)
{
    if (--*budget < 0)
        return;
    Model then = {0};
    const Event *step = cell->origin == 0 ? NULL : history_recall(view->history, cell->origin, &then);
    const ModelFrame *frame = step == NULL ? NULL : model_top_frame(model_thread(&then, step->thread));
    append_spaces(view->out, 2 * depth);
    style(view, STYLE_VALUE);
    append_value(view->out, cell->value);
    style(view, STYLE_NONE);
    if (frame == NULL) {
        append_text(view->out, " was not made by a step that is known\n");
    } else {
        buffer_format(view->out, " from step %lld, ", (long long)cell->origin);
        append_instruction(view->out, frame->at);
        style(view, STYLE_FAINT);
        append_text(view->out, "   ");
        explain_instruction(view->out, &then, frame, step->threw);
        end_line(view);
        const Cell *read = model_cell_read_by(&then, frame);
        if (read != NULL && read->value != NULL)
            show_origin(view, read, depth + 1, budget);
        for (size_t i = frame->stack.count - model_operand_count(frame);
             read == NULL && i < frame->stack.count; i++)
            show_origin(view, &frame->stack.items[i], depth + 1, budget);
    }
    model_clear(&then);
}

void view_why(const View *view, UNUSED const char *argument)
{
    if (view->frame == NULL || view->frame->stack.count == 0) {
        append_text(view->out, "The operand stack is empty.\n");
        return;
    }
    int budget = WHY_STEPS;
    show_origin(view, &view->frame->stack.items[view->frame->stack.count - 1], 0, &budget);
    if (budget < 0)
        append_text(view->out, "... and more. Go to one of these steps with g N, and ask again.\n");
}
