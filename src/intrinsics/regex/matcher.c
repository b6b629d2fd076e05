// Intrinsics of Matcher, which Scanner and String's own regular expressions use too. See regex.h.
#include "intrinsics/intrinsic.h"

#include "heap/global_handle.h"
#include "intrinsics/regex/regex.h"
#include "runtime/call.h"
#include "runtime/frame.h"

#define MATCHER_TYPE "Ljava/util/regex/Matcher;"
#define PATTERN_TYPE "Ljava/util/regex/Pattern;"

LAYOUT(matcher, "java/util/regex/Matcher",
       PATTERN_TYPE "[I[I[Ljava/util/regex/IntHashSet;II" SEQUENCE "IIIIZZZZI", parentPattern, groups, locals,
       localsPos, from, to, text, first, last, oldLast, lastAppendPosition, hitEnd, requireEnd,
       transparentBounds, anchoringBounds, modCount);
LAYOUT(naming_matcher, "java/util/regex/Matcher", "Ljava/util/Map;", namedGroups);
LAYOUT(pattern, "java/util/regex/Pattern", STRING "III", pattern, capturingGroupCount, localCount,
       localTCNCount);
LAYOUT(char_buffer, "java/nio/HeapCharBuffer", "[CIII", hb, offset, position, limit);

#define MATCHER(type, field) OBJECT_FIELD(type, args[0].ref, matcher.field)

static bool text_of_sequence(Ref sequence, Text *text)
{
    if (is_string(sequence)) {
        *text = text_of(sequence);
        return true;
    }
    if (!char_buffer_known() || object_class(sequence) != char_buffer.class)
        return text_of_builder(sequence, text);
    Ref chars = object_get_ref(sequence, char_buffer.hb);
    int32_t position = OBJECT_FIELD(int32_t, sequence, char_buffer.position);
    int32_t start = OBJECT_FIELD(int32_t, sequence, char_buffer.offset) + position;
    int32_t length = OBJECT_FIELD(int32_t, sequence, char_buffer.limit) - position;
    *text = text_slice(text_of_chars(chars), start, length);
    return array_has_range(chars, start, length);
}

static Ref unset_all(Ref ints)
{
    memset(ARRAY_ELEMENTS(int32_t, ints), -1, (size_t)array_length(ints) * sizeof(int32_t));
    return ints;
}

// The Pattern itself stands for a program that could not be made.
static Ref program_of(Ref in_pattern)
{
    Ref program = __atomic_load_n(&OBJECT_FIELD(Ref, in_pattern, jdk.pattern_program), __ATOMIC_ACQUIRE);
    return program == in_pattern ? 0 : program;
}

// The bytecode begins by clearing the groups too, so that is no reason not to decline.
static bool run(Slot *args, bool searches, bool must_reach_end)
{
    Ref program = matcher_known() ? program_of(MATCHER(Ref, parentPattern)) : 0;
    if (program == 0)
        return false;
    Regex *regex = regex_of(program);
    Ref groups = MATCHER(Ref, groups);
    RegexMatch match = {.from = MATCHER(int32_t, from),
                        .to = MATCHER(int32_t, to),
                        .anchoring_bounds = MATCHER(uint8_t, anchoringBounds),
                        .transparent_bounds = MATCHER(uint8_t, transparentBounds),
                        .searches = searches,
                        .must_reach_end = must_reach_end,
                        .groups = ARRAY_ELEMENTS(int32_t, groups),
                        .first = args[1].i,
                        .last = MATCHER(int32_t, last)};
    if (regex->summary.retired || regex->summary.wanted >= 0 ||
        array_length(groups) < regex->summary.bound_count ||
        !text_of_sequence(MATCHER(Ref, text), &match.text) || match.from < 0 || match.first < match.from ||
        match.to < match.first || match.text.length < match.to)
        return false;
    unset_all(groups);
    RegexOutcome outcome = regex_run(regex, &match);
    if (outcome == REGEX_UNDECIDED)
        return false;
    MATCHER(int32_t, first) = match.groups[0] = outcome == REGEX_MATCH ? match.first : -1;
    MATCHER(int32_t, last) = MATCHER(int32_t, oldLast) = match.groups[1] = match.last;
    MATCHER(uint8_t, hitEnd) = match.hit_end;
    MATCHER(uint8_t, requireEnd) = match.require_end;
    MATCHER(int32_t, modCount)++;
    return give_int(args, outcome == REGEX_MATCH);
}

INTRINSIC(search)
{
    return run(args, true, false);
}

INTRINSIC(match_at)
{
    enum { END_ANCHOR = 1 };
    return run(args, false, args[2].i == END_ANCHOR);
}

static bool fill_set(Thread *thread, Handle program, int32_t wanted)
{
    int32_t first = wanted - wanted % SET_BLOCK, set = wanted / SET_SIZE;
    Method *is = class_declared_method(object_class(ARRAY_ELEMENTS(Ref, *program)[1 + set]), symbol_of("is"),
                                       symbol_of("(I)Z"));
    for (int32_t entry = first; entry < first + SET_BLOCK; entry++) {
        Slot args[] = {{.ref = ARRAY_ELEMENTS(Ref, *program)[1 + set]}, {.i = entry % SET_SIZE}}, inside;
        if (is == NULL || !call_method(thread, is, args, &inside))
            return false;
        regex_sets(regex_of(*program))[entry] = inside.i ? SET_INSIDE : SET_OUTSIDE;
    }
    return true;
}

// Where the intrinsic has declined, this does a little of what it lacked, and the bytecode runs. So a pattern
// that is seldom used costs little.
static Slot prepare(Thread *thread, Slot *args)
{
    if (!matcher_known())
        return native_decline(thread);
    Handle used = handle_new(thread, MATCHER(Ref, parentPattern));
    Handle program = handle_new(thread, program_of(*used));
    int32_t wanted =
        *program == 0 ? -1 : __atomic_load_n(&regex_of(*program)->summary.wanted, __ATOMIC_RELAXED);
    if (object_get_ref(*used, jdk.pattern_program) == 0) {
        *program = regex_compile(thread, *used);
        object_set_ref(*used, jdk.pattern_program, *program != 0 ? *program : *used);
    } else if (wanted >= 0 && fill_set(thread, program, wanted)) {
        regex_of(*program)->summary.wanted = -1;
    }
    return thread->exception != 0 ? NO_RESULT : native_decline(thread);
}

// The sets in `localsPos` are cleared again before each use.
INTRINSIC(reset)
{
    Text text;
    if (!matcher_known() || !text_of_sequence(MATCHER(Ref, text), &text))
        return false;
    unset_all(MATCHER(Ref, groups));
    unset_all(MATCHER(Ref, locals));
    MATCHER(int32_t, first) = MATCHER(int32_t, oldLast) = -1;
    MATCHER(int32_t, last) = MATCHER(int32_t, lastAppendPosition) = MATCHER(int32_t, from) = 0;
    MATCHER(int32_t, to) = text.length;
    MATCHER(int32_t, modCount)++;
    return true;
}

// A Scanner changes patterns twice for each token. An array that is too long does no harm, so each only
// grows.
INTRINSIC(use_pattern)
{
    Ref chosen = args[1].ref;
    if (chosen == 0 || !matcher_known() || !pattern_known() ||
        array_length(MATCHER(Ref, groups)) < 2 * OBJECT_FIELD(int32_t, chosen, pattern.capturingGroupCount) ||
        array_length(MATCHER(Ref, locals)) < OBJECT_FIELD(int32_t, chosen, pattern.localCount) ||
        array_length(MATCHER(Ref, localsPos)) < OBJECT_FIELD(int32_t, chosen, pattern.localTCNCount) ||
        program_of(chosen) == 0)
        return false;
    object_set_ref(args[0].ref, matcher.parentPattern, chosen);
    if (naming_matcher_known())
        OBJECT_FIELD(Ref, args[0].ref, naming_matcher.namedGroups) = 0;
    unset_all(MATCHER(Ref, groups));
    unset_all(MATCHER(Ref, locals));
    MATCHER(int32_t, modCount)++;
    return true;
}

NATIVES(matcher, "java/util/regex/Matcher", {"search", "(I)Z", .override = prepare, .intrinsic = search},
        {"match", "(II)Z", .override = prepare, .intrinsic = match_at},
        {"reset", "()" MATCHER_TYPE, .intrinsic = reset},
        {"usePattern", "(" PATTERN_TYPE ")" MATCHER_TYPE, .intrinsic = use_pattern});

// String.matches, replaceAll and split compile their pattern at every call, and show it to nobody. So they
// can share recent ones.
static Slot compile(Thread *thread, Slot *args)
{
    enum { RECENT_COUNT = 64, LONGEST_KEPT = 256 };
    static VM_STATE GlobalHandle recent;
    FrameWalk walk = frame_walk(thread);
    frame_walk_next(&walk);
    if (args[0].ref == 0 || text_of(args[0].ref).length > LONGEST_KEPT || !pattern_known() ||
        !frame_walk_next(&walk) ||
        (walk.method->class != jdk.string_class && walk.method->class != pattern.class))
        return native_decline(thread);
    if (__atomic_load_n(&recent, __ATOMIC_ACQUIRE) == NULL) {
        Ref array = array_new(thread, jdk.object_array_class, RECENT_COUNT);
        if (array == 0)
            return NO_RESULT;
        __atomic_store_n(&recent, global_handle_new(array), __ATOMIC_RELEASE);
    }
    int32_t index = string_hash(args[0].ref) & (RECENT_COUNT - 1);
    Ref found = __atomic_load_n(&ARRAY_ELEMENTS(Ref, *recent)[index], __ATOMIC_ACQUIRE);
    if (found == 0 || !string_equals(object_get_ref(found, pattern.pattern), args[0].ref)) {
        found = call_new(thread, "java/util/regex/Pattern", "(" STRING "I)V", args[0].ref, 0);
        array_set_ref(*recent, index, found);
    }
    return ref_result(found);
}

NATIVES(pattern, "java/util/regex/Pattern", {"compile", "(" STRING ")" PATTERN_TYPE, .override = compile});
