// Decides which objects are worth comparing after a call, since comparing takes longer than most calls do.
#include "tools/watch/record/library_call.h"

#include "runtime/box.h"
#include "runtime/text/characters.h"
#include "tools/watch/record/collections.h"
#include "tools/watch/record/contents.h"
#include "tools/watch/settings.h"
#include "util/c_string.h"

// A string or a box never changes, and leads to nothing that could.
static bool is_inert(Ref object)
{
    return object == 0 || is_string(object) || wrapped_type(object_class(object)) != '\0';
}

// The commonest calls on collections, iterators and entries change no members.
static bool only_looks(const WatchedFrame *frame)
{
    static const char *const methods[] = {
        ".hasNext()",  ".next()",   ".size()",     ".isEmpty()",        ".getKey()",
        ".getValue()", ".get(int)", ".iterator()", ".contains(Object)", ".containsKey(Object)"};
    const char *method = strchrnul(frame->at->comment, '.');
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (text_equals(method, methods[i]))
            return true;
    }
    return (text_equals(method, ".get(Object)") || text_equals(method, ".getOrDefault(Object, Object)")) &&
           *frame->held[0] != 0 && !collection_may_reorder(*frame->held[0]);
}

void library_call_refresh(const Thread *thread, const WatchedFrame *frame)
{
    bool reaches_anywhere = !thread->alone || watch_settings.options.only != NULL;
    size_t count = text_equals(frame->at->comment, "Object.<init>()") ? 0 : frame->held_count;
    for (size_t i = 0; i < count; i++) {
        if (is_inert(*frame->held[i]))
            continue;
        reaches_anywhere = true;
        if (!only_looks(frame))
            contents_refresh(*frame->held[i]);
    }
    if (reaches_anywhere)
        contents_refresh_all();
}

void library_call_note_result(const WatchedFrame *frame)
{
    bool constructs = frame->instruction.opcode == BC_invokespecial;
    int top = watched_stack_end(frame) - 1;
    if (frame->held_count <= constructs || frame->kinds.depth == 0 || frame->kinds.kinds[top] != 'A')
        return;
    Ref made = constructs ? *frame->held[0] : frame->slots[top].ref;
    if (!is_inert(made) && (constructs || objects_peek(made) == NULL))
        contents_note_source(made, *frame->held[constructs]);
}
