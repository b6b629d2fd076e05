// Keeps events in a ring. Those that fall out of it are applied to the base, from which replaying starts.
#include "tools/watch/stepper/history.h"

#include "tools/watch/output/output.h"

#include <errno.h>

static KeptEvent *kept(const History *history, uint64_t position)
{
    return &history->ring[position & (history->capacity - 1)];
}

static void drop_oldest(History *history)
{
    KeptEvent *oldest = kept(history, history->first++);
    history->bytes -= oldest->size;
    history->base_stop = oldest->stop;
    free(oldest->event);
}

void history_add(void *context, const Event *event)
{
    History *history = context;
    while (history->bytes > (size_t)HISTORY_MEGABYTES << 20 && history->first < history->cursor) {
        model_apply(&history->base, kept(history, history->first)->event);
        drop_oldest(history);
    }
    if (history->end - history->first == history->capacity) {
        size_t capacity = history->capacity == 0 ? 1024 : 2 * history->capacity;
        KeptEvent *ring = MEMORY_NEW(KeptEvent, capacity);
        for (uint64_t position = history->first; position < history->end; position++)
            ring[position & (capacity - 1)] = *kept(history, position);
        free(history->ring);
        history->ring = ring;
        history->capacity = capacity;
    }
    KeptEvent *added = kept(history, history->end++);
    bool is_entry = event->kind == EVENT_CALL && history->moves > 0 && !history->awaits_callee;
    *added = (KeptEvent){.is_move = event->kind == EVENT_STEP || is_entry};
    added->stop = history->moves += added->is_move;
    added->event = event_copy(event, &added->size);
    if (event->kind == EVENT_STEP || event->kind == EVENT_CALL)
        history->awaits_callee = event->kind == EVENT_STEP && event->calling;
    history->bytes += added->size;
}

// Gives `sink` the event on the file's next line. False at the end of the file, or of its sound part.
static bool read_line(History *history, EventSink *sink, void *context)
{
    if (history->file == NULL || history->exhausted)
        return false;
    char *line = NULL;
    size_t capacity = 0;
    Buffer problem = {0};
    ssize_t length = getline(&line, &capacity, history->file);
    history->line_number++;
    size_t start =
        length > 0 ? strspn(line, " \r\n\xef\xbb\xbf") : 0; // editors add blank lines and byte order marks
    history->exhausted =
        length <= 0 || (start < (size_t)length &&
                        !event_parse_json(line + start, (size_t)length - start, sink, context, &problem));
    if (problem.length > 0 && history->line_number > 1 && !history->reread) {
        history->damaged = line[length - 1] == '\n';
        if (history->damaged)
            watch_say("%s ends at line %lld: %s", history->path, (long long)history->line_number,
                      problem.bytes);
        else
            watch_say("%s was cut off; it is shown up to its last whole line", history->path);
    }
    buffer_free(&problem);
    free(line);
    return !history->exhausted;
}

// NULL past the end.
static const Event *event_at(History *history, uint64_t position)
{
    while (position >= history->end && read_line(history, history_add, history))
        continue;
    return position < history->end ? kept(history, position)->event : NULL;
}

bool history_open(History *history, const char *path)
{
    history->path = path;
    history->file = fopen(path, "re");
    if (history->file == NULL)
        return watch_say("cannot read %s: %s", path, strerror(errno));
    const Event *start = event_at(history, 0);
    if (start == NULL || start->kind != EVENT_START)
        return watch_say("%s is not a trace; make one with --trace=FILE.jsonl", path);
    if (start->number > TRACE_VERSION)
        return watch_say("%s is a trace of version %lld, and this minijvm reads up to version %d", path,
                         (long long)start->number, TRACE_VERSION);
    return true;
}

static uint64_t find_move(History *history, uint64_t position)
{
    while (event_at(history, position) != NULL && !kept(history, position)->is_move)
        position++;
    return position;
}

static bool leads_up_to_move(const Event *event)
{
    return event->kind < EVENT_STEP || (event->kind == EVENT_THREAD && strcmp(event->state, "started") == 0);
}

// Applies the events up to the first stop at or after `position`.
static void advance(History *history, uint64_t position, EventSink *sink, void *context)
{
    uint64_t stop = find_move(history, position);
    bool move_follows = stop < history->end;
    while (move_follows && stop > position && leads_up_to_move(kept(history, stop - 1)->event))
        stop--;
    for (; history->cursor < stop; history->cursor++) {
        const Event *event = kept(history, history->cursor)->event;
        sink(context, event);
        model_apply(&history->now, event);
    }
}

bool history_can_move(History *history)
{
    return event_at(history, history->cursor) != NULL;
}

bool history_forward(History *history, EventSink *sink, void *context)
{
    if (!history_can_move(history))
        return false;
    uint64_t move = find_move(history, history->cursor);
    advance(history, move < history->end ? move + 1 : move, sink, context);
    return true;
}

const Event *history_next_throw(History *history)
{
    uint64_t move = find_move(history, history->cursor);
    uint64_t end = move < history->end ? find_move(history, move + 1) : move;
    for (uint64_t position = history->cursor; position < end; position++) {
        if (kept(history, position)->event->kind == EVENT_THROW)
            return kept(history, position)->event;
    }
    return NULL;
}

static void apply_to_model(void *model, const Event *event)
{
    model_apply(model, event);
}

static void copy_base(const History *history, Model *model)
{
    model_clear(model);
    model_describe(&history->base, apply_to_model, model);
    model->step = history->base.step;
}

void history_restart(History *history, int64_t stop, EventSink *sink, void *context)
{
    if (history->file != NULL && history->first > 0 && stop <= history->base_stop &&
        fseek(history->file, 0, SEEK_SET) == 0) {
        while (history->first < history->end)
            drop_oldest(history);
        model_clear(&history->base);
        history->reread |= history->exhausted;
        history->first = history->end = 0;
        history->line_number = history->moves = history->base_stop = 0;
        history->exhausted = false;
    }
    copy_base(history, &history->now);
    history->cursor = history->first;
    advance(history, history->first, sink, context);
    const Event *next = event_at(history, find_move(history, history->cursor));
    if (next != NULL && next->kind == EVENT_STEP)
        history->now.step = next->step - 1;
}

int64_t history_stop(const History *history)
{
    return history->cursor > history->first ? kept(history, history->cursor - 1)->stop : history->base_stop;
}

int64_t history_focus(History *history, int64_t paused)
{
    const Event *next = event_at(history, find_move(history, history->cursor));
    KeptEvent *last = history->cursor > history->first ? kept(history, history->cursor - 1) : NULL;
    if (last != NULL && last->focus == 0 && history->cursor == history->end)
        last->focus = paused;
    return last != NULL && last->focus != 0 ? last->focus : next != NULL ? next->thread : paused;
}

const Event *history_recall(const History *history, int64_t step, Model *model)
{
    copy_base(history, model);
    for (uint64_t position = history->first; position < history->end; position++) {
        const Event *event = kept(history, position)->event;
        if (event->kind == EVENT_STEP && event->step >= step)
            return event->step == step ? event : NULL;
        model_apply(model, event);
    }
    return NULL;
}

void history_export(const History *history, EventSink *sink, void *context)
{
    if (history->file != NULL) {
        History again = {.file = fopen(history->path, "re"), .reread = true};
        while (read_line(&again, sink, context))
            continue;
        if (again.file != NULL)
            fclose(again.file);
        return;
    }
    model_describe(&history->base, sink, context);
    for (uint64_t position = history->first; position < history->end; position++)
        sink(context, kept(history, position)->event);
}
