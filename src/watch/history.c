#include "watch/history.h"

#include "watch/output.h"

#include <errno.h>

static KeptEvent *kept(const History *history, uint64_t position)
{
    return &history->ring[position & (history->capacity - 1)];
}

static void drop_oldest(History *history)
{
    KeptEvent *oldest = kept(history, history->first++);
    history->bytes -= oldest->size;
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
    added->event = event_copy(event, &added->size);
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

static uint64_t find_step(History *history, uint64_t position)
{
    for (const Event *event; (event = event_at(history, position)) != NULL && event->kind != EVENT_STEP;)
        position++;
    return position;
}

// Applies the events up to the first stop at or after `position`.
static void advance(History *history, uint64_t position, EventSink *sink, void *context)
{
    uint64_t stop = find_step(history, position);
    bool step_follows = stop < history->end;
    while (step_follows && stop > position && kept(history, stop - 1)->event->kind < EVENT_STEP)
        stop--;
    for (; history->cursor < stop; history->cursor++) {
        const Event *event = kept(history, history->cursor)->event;
        if (sink != NULL)
            sink(context, event);
        model_apply(&history->now, event);
    }
}

bool history_forward(History *history, EventSink *sink, void *context)
{
    if (event_at(history, history->cursor) == NULL)
        return false;
    uint64_t step = find_step(history, history->cursor);
    advance(history, step < history->end ? step + 1 : step, sink, context);
    return true;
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

void history_restart(History *history, int64_t step, EventSink *sink, void *context)
{
    if (history->file != NULL && history->first > 0 && step <= history->base.step &&
        fseek(history->file, 0, SEEK_SET) == 0) {
        while (history->first < history->end)
            drop_oldest(history);
        model_clear(&history->base);
        history->reread |= history->exhausted;
        history->first = history->end = 0;
        history->line_number = 0;
        history->exhausted = false;
    }
    copy_base(history, &history->now);
    history->cursor = history->first;
    advance(history, history->first, sink, context);
    const Event *next = history_next_step(history);
    if (next != NULL)
        history->now.step = next->step - 1;
}

const Event *history_next_step(History *history)
{
    return event_at(history, find_step(history, history->cursor));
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
