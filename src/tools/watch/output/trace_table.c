// The trace as a table, for handouts. A row is a bytecode, a run of one source line, or a call or its end. It
// is written when the next one begins, since its effects come after its step.
#include "tools/watch/output/phrases.h"
#include "tools/watch/output/readable.h"
#include "tools/watch/output/table_syntax.h"
#include "tools/watch/output/trace.h"
#include "tools/watch/settings.h"
#include "util/c_string.h"

typedef enum { STEP, METHOD, LINE, SOURCE, PC, INSTRUCTION, STACK, EFFECT, COLUMN_COUNT } ColumnId;

// By the level of detail. A column without a title is left out.
static const Column layouts[][COLUMN_COUNT] = {
    [DETAIL_BYTECODES] = {[STEP] = {"Step", 0},
                          [METHOD] = {"Method", 18},
                          [LINE] = {"Line", 0},
                          [PC] = {"pc", 0},
                          [INSTRUCTION] = {"Instruction", 20},
                          [STACK] = {"Stack after", 18},
                          [EFFECT] = {"Effect", 23}},
    [DETAIL_LINES] = {[STEP] = {"Step", 0},
                      [METHOD] = {"Method", 20},
                      [LINE] = {"Line", 0},
                      [SOURCE] = {"Source", 34},
                      [EFFECT] = {"Effect", 30}},
    [DETAIL_CALLS] = {[STEP] = {"Step", 0},
                      [METHOD] = {"Method", 30},
                      [SOURCE] = {"Event", 10},
                      [EFFECT] = {"Effect", 45}},
};

typedef struct TableRow {
    const TableSyntax *syntax;
    Buffer cells[COLUMN_COUNT];
    bool is_given;  // a worksheet shows its effect, which no earlier row lets one work out
    Buffer leading; // the effects of the step that is still to come
    int64_t frame;
    const ListedInstruction *first, *at; // the row's first instruction, and its latest
} TableRow;

static void begin_table(Trace *trace)
{
    const TableSyntax *syntax = trace->format == &markdown_format ? &markdown_syntax
                                : trace->format == &latex_format  ? &latex_syntax
                                                                  : &csv_syntax;
    Column columns[COLUMN_COUNT];
    size_t count = 0;
    for (ColumnId id = 0; id < COLUMN_COUNT; id++) {
        if (layouts[watch_settings.detail][id].title != NULL)
            columns[count++] = layouts[watch_settings.detail][id];
    }
    trace->row = MEMORY_NEW(TableRow, 1);
    trace->row->syntax = syntax;
    syntax->begin(&trace->pending, columns, count, trace->key != NULL);
}

static void end_row(Trace *trace)
{
    TableRow *row = trace->row;
    if (row->cells[METHOD].length == 0)
        return;
    if (trace->key != NULL && !row->is_given)
        row->cells[STACK].length = row->cells[EFFECT].length = 0;
    for (ColumnId id = 0; id < COLUMN_COUNT; id++) {
        const Column *column = &layouts[watch_settings.detail][id];
        Buffer *cell = &row->cells[id];
        if (column->title != NULL)
            append_text(&trace->pending, id == 0 ? row->syntax->row_start : row->syntax->separator);
        if (column->title != NULL && cell->length > 0)
            (column->width == 0 ? append_text : row->syntax->cell)(&trace->pending, cell->bytes);
        cell->length = 0;
    }
    append_text(&trace->pending, row->syntax->row_end);
}

static void begin_row(Trace *trace, const ModelThread *thread, const char *method, int64_t step)
{
    TableRow *row = trace->row;
    end_row(trace);
    row->is_given = false;
    row->at = NULL;
    append_number(&row->cells[STEP], step, 0);
    append_text(&row->cells[METHOD], method);
    if (thread->id > 1)
        buffer_format(&row->cells[METHOD], " in %s", thread->name);
}

// Returns the buffer, ready for one more effect.
static Buffer *next_effect(Buffer *effects)
{
    append_text(effects, effects->length > 0 ? "; " : "");
    return effects;
}

static void take_leading_effects(TableRow *row)
{
    if (row->leading.length > 0)
        append_text(next_effect(&row->cells[EFFECT]), row->leading.bytes);
    row->leading.length = 0;
}

static void add_step(Trace *trace, const ModelThread *thread, const ModelFrame *frame, const Event *event)
{
    TableRow *row = trace->row;
    const ListedInstruction *at = frame->at;
    bool same_line = row->at != NULL && row->frame == frame->id && row->at->line == at->line &&
                     (at > row->at || at < row->first);
    if (watch_settings.detail == DETAIL_BYTECODES || !same_line) {
        const char *source = model_source_line(&trace->model, frame->method->class, at->line);
        begin_row(trace, thread, frame->method->title, event->step);
        row->first = at;
        if (at->line > 0)
            append_number(&row->cells[LINE], at->line, 0);
        append_text(&row->cells[SOURCE], source != NULL ? source + strspn(source, " ") : "");
        append_number(&row->cells[PC], at->pc, 0);
        append_instruction(&row->cells[INSTRUCTION], at);
        if (*at->comment != '\0')
            buffer_format(&row->cells[INSTRUCTION], " // %s", at->comment);
        append_stack(&row->cells[STACK], event->stack);
    }
    row->frame = frame->id;
    row->at = at;
    take_leading_effects(row);
}

static void add_call(Trace *trace, const ModelThread *thread, const Event *event)
{
    const ListedMethod *method = model_method(&trace->model, event->method);
    if (method == NULL)
        return;
    TableRow *row = trace->row;
    begin_row(trace, thread, method->title, trace->model.step);
    row->is_given = !event->direct;
    append_text(&row->cells[SOURCE], "(called)");
    append_text(&row->cells[INSTRUCTION], "(called)");
    take_leading_effects(row);
    explain_arguments(&row->cells[EFFECT], &trace->model, method, event,
                      row->cells[EFFECT].length > 0 ? "; " : "");
    if (watch_settings.detail != DETAIL_CALLS)
        row->cells[STEP].length = 0;
}

static void add_effect(Trace *trace, const Event *event)
{
    Buffer *text = &trace->scratch;
    text->length = 0;
    if (event->kind == EVENT_IO) {
        append_text(text, "prints ");
        json_append_string(text, event->text); // which quotes it as Java would
    } else if (event->kind == EVENT_THREAD || event->kind == EVENT_END ||
               (event->kind == EVENT_RETURN && event->value == NULL) ||
               !(explain_resumption(text, event) || explain_event(text, &trace->model, event))) {
        return;
    }
    TableRow *row = trace->row;
    append_text(next_effect(event->kind < EVENT_STEP ? &row->leading : &row->cells[EFFECT]),
                text_replace(text->bytes, '\n', ' '));
}

static void add_end_of_call(Trace *trace, const ModelThread *thread, const ModelFrame *frame,
                            const Event *event)
{
    begin_row(trace, thread, frame->method->title, trace->model.step);
    append_text(&trace->row->cells[SOURCE], event->kind == EVENT_RETURN   ? "(returns)"
                                            : event->kind == EVENT_UNWIND ? "(throws)"
                                                                          : "(catches)");
    if (event->value != NULL)
        append_readable(&trace->row->cells[EFFECT], &trace->model, event->value);
}

static void write_table(Trace *trace, const Event *event)
{
    const ModelThread *thread = model_thread(&trace->model, event->thread);
    const ModelFrame *frame = model_top_frame(thread);
    if (trace->row == NULL)
        begin_table(trace);
    if (event->kind == EVENT_CALL && thread != NULL) {
        add_call(trace, thread, event);
    } else if (watch_settings.detail == DETAIL_CALLS) {
        if (frame != NULL &&
            (event->kind == EVENT_RETURN || event->kind == EVENT_UNWIND || event->kind == EVENT_HANDLER))
            add_end_of_call(trace, thread, frame, event);
        return;
    } else if (event->kind == EVENT_STEP && frame != NULL) {
        add_step(trace, thread, frame, event);
    } else {
        add_effect(trace, event);
    }
    explain_note_change(&trace->changes, &trace->model, event);
    while (event->kind >= EVENT_STEP && trace->changes.count > 0)
        explain_next_change(next_effect(&trace->row->cells[EFFECT]), &trace->model, &trace->changes);
}

static void drain_table(Trace *trace, bool last)
{
    TableRow *row = trace->row;
    if (last && row != NULL) {
        end_row(trace);
        append_text(&trace->pending, row->syntax->end);
        for (ColumnId id = 0; id < COLUMN_COUNT; id++)
            buffer_free(&row->cells[id]);
        buffer_free(&row->leading);
        free(row);
    }
    trace_drain_verbatim(trace, last);
}

const TraceFormat markdown_format = {write_table, drain_table};
const TraceFormat latex_format = {write_table, drain_table};
const TraceFormat csv_format = {write_table, drain_table};
