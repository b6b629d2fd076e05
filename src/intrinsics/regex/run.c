// Runs the code of a regular expression. Any character beyond Latin-1 that it meets leaves the match
// undecided.
#include "intrinsics/regex/regex.h"

// A run holds up collections, so it is cut short after some milliseconds.
enum { MAX_CHOICES = 1024, MAX_STEPS = 1 << 22 };
enum { SHORT_LITERAL = 8 };

// Where to resume after a failure. A RUN resumes once for each position down to `lowest`.
typedef struct {
    int32_t instruction; // or the bound of the groups that gets `position` back
    int32_t position;
    int32_t lowest; // or one of these:
} Choice;
enum { RESTORES_BOUND = -1, BEGINS_ATOMIC = -2 };

typedef enum { FALSE_HERE, TRUE_HERE, UNKNOWN_HERE } Verdict;

static bool ends_line(unsigned c)
{
    return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

static bool splits_line_end(Text text, int32_t position)
{
    return position > 0 && text_at(text, position - 1) == '\r' && text_at(text, position) == '\n';
}

static bool at_line_end(RegexMatch *match, int32_t position, int32_t end, bool of_any_line)
{
    if (position < end) {
        if (!ends_line(text_at(match->text, position)) || splits_line_end(match->text, position))
            return false;
        if (of_any_line)
            return true;
        if (position != end - 1 && !(position == end - 2 && splits_line_end(match->text, position + 1)))
            return false;
    }
    match->hit_end = match->require_end = true;
    return true;
}

static bool is_word_character(unsigned c)
{
    return (c | 0x20) - 'a' < 26 || c - '0' < 10 || c == '_';
}

static Verdict at_word_boundary(RegexMatch *match, int32_t position, bool negated)
{
    int32_t start = match->transparent_bounds ? 0 : match->from;
    int32_t end = match->transparent_bounds ? match->text.length : match->to;
    unsigned before = position > start ? text_at(match->text, position - 1) : ' ';
    unsigned after = position < end ? text_at(match->text, position) : ' ';
    if ((before | after) >= 0x80)
        return UNKNOWN_HERE;
    if (position >= end)
        match->hit_end = match->require_end = true;
    return (is_word_character(before) != is_word_character(after)) != negated;
}

// The instructions that take no character.
static Verdict test_position(RegexMatch *match, const RegexInstruction *test, int32_t position)
{
    int32_t start = match->anchoring_bounds ? match->from : 0;
    int32_t end = match->anchoring_bounds ? match->to : match->text.length;
    switch (test->operation) {
    case REGEX_TEXT_START:
        return position == start;
    case REGEX_TEXT_END:
        match->hit_end |= position == end;
        return position == end;
    case REGEX_LINE_START:
        match->hit_end |= position == end;
        return position != end && (position <= start || (ends_line(text_at(match->text, position - 1)) &&
                                                         !splits_line_end(match->text, position)));
    case REGEX_LINE_END:
        return at_line_end(match, position, end, test->operand);
    case REGEX_WORD_BOUNDARY:
        return at_word_boundary(match, position, test->operand);
    default:
        if (match->transparent_bounds && match->to != match->text.length)
            return UNKNOWN_HERE;
        match->require_end |= test->operand && position >= match->to;
        return TRUE_HERE;
    }
}

// How far the members of the set reach, up to `limit`. Negative if that is unknown.
static inline int32_t skip_members(Regex *regex, int32_t set, Text text, int32_t position, int32_t limit)
{
    const uint8_t *table = regex_sets(regex) + (size_t)set * SET_SIZE;
    for (; position < limit; position++) {
        unsigned c = text_at(text, position);
        if (UNLIKELY(c >= SET_SIZE))
            return -1;
        uint8_t entry = table[c];
        if (entry == SET_OUTSIDE)
            break;
        if (UNLIKELY(entry == SET_UNKNOWN)) {
            regex->summary.wanted = set * SET_SIZE + (int32_t)c;
            return -1;
        }
    }
    return position;
}

typedef struct {
    int32_t steps;
    int32_t start, furthest; // of the text that has been read
    bool repeated;           // a group went round
} Effort;

// The JDK remembers where a repeated group has failed, and this machine does not. So where groups repeat, it
// could take exponential time for what the JDK does in linear time. It gives up when it has failed more often
// than once for each instruction at each place.
static inline bool is_excessive(const Regex *regex, const Effort *effort)
{
    return effort->steps > MAX_STEPS ||
           (effort->repeated &&
            effort->steps > (int64_t)regex->summary.length * (effort->furthest - effort->start + 4));
}

// One attempt, at match->first. It is compiled once for each coder.
static inline __attribute__((always_inline)) RegexOutcome attempt(Regex *regex, RegexMatch *match, Text text,
                                                                  Choice *choices, Effort *effort)
{
    const RegexInstruction *code = regex->code;
    const int32_t to = match->to;
    int32_t position = match->first, next = 1;
    Choice *top = choices;
    for (;;) {
        const RegexInstruction *instruction = &code[next++];
        if (UNLIKELY(top == choices + MAX_CHOICES))
            return REGEX_UNDECIDED;
        switch (instruction->operation) {
        case REGEX_FAIL:
            break;
        case REGEX_ACCEPT:
            if (match->must_reach_end && position != to)
                break;
            match->last = position;
            return REGEX_MATCH;
        case REGEX_CHARACTER: {
            match->hit_end |= position >= to;
            int32_t c = position < to ? text_at(text, position++) : -2;
            if (UNLIKELY(c >= SET_SIZE))
                return REGEX_UNDECIDED;
            if (c == instruction->operand || c == instruction->alternative)
                continue;
            break;
        }
        case REGEX_SET: {
            match->hit_end |= position >= to;
            int32_t end =
                skip_members(regex, instruction->operand, text, position, position + (position < to));
            if (UNLIKELY(end < 0))
                return REGEX_UNDECIDED;
            if (end == position++)
                break;
            continue;
        }
        case REGEX_RUN: {
            bool may_hit_end = instruction->most > to - position;
            int32_t end = skip_members(regex, instruction->operand, text, position,
                                       may_hit_end ? to : position + instruction->most);
            if (UNLIKELY(end < 0))
                return REGEX_UNDECIDED;
            match->hit_end |= may_hit_end && end == to;
            if ((instruction->alternative & RUN_MOVES_LAST) && end > position)
                match->last = end;
            effort->steps += (end - position) / 4;
            effort->furthest = end > effort->furthest ? end : effort->furthest;
            if (end - position < instruction->least)
                break;
            if (end - position > instruction->least && !(instruction->alternative & RUN_POSSESSIVE))
                *top++ = (Choice){next, end - 1, position + instruction->least};
            position = end;
            continue;
        }
        case REGEX_SAVE:
            *top++ = (Choice){instruction->operand, match->groups[instruction->operand], RESTORES_BOUND};
            match->groups[instruction->operand] = position;
            continue;
        case REGEX_JUMP:
            next = instruction->alternative;
            continue;
        case REGEX_TRY:
            *top++ = (Choice){instruction->alternative, position, position};
            continue;
        case REGEX_POSTPONE:
            *top++ = (Choice){next, position, position};
            next = instruction->alternative;
            continue;
        case REGEX_ENTER:
            *top++ = (Choice){instruction->alternative, position, BEGINS_ATOMIC};
            continue;
        case REGEX_COMMIT:
            // What the part has captured is never taken back, as in the JDK.
            while (top > choices && (--top)->lowest != BEGINS_ATOMIC)
                continue;
            match->last = position;
            position = instruction->operand ? top->position : position;
            continue;
        case REGEX_REPEATED:
            effort->repeated = true;
            continue;
        default: {
            Verdict verdict = test_position(match, instruction, position);
            if (verdict == UNKNOWN_HERE)
                return REGEX_UNDECIDED;
            if (verdict == TRUE_HERE)
                continue;
        }
        }

        for (; top > choices && top[-1].lowest == RESTORES_BOUND; top--)
            match->groups[top[-1].instruction] = top[-1].position;
        effort->steps++;
        effort->furthest = position > effort->furthest ? position : effort->furthest;
        if (UNLIKELY(is_excessive(regex, effort)))
            return REGEX_UNDECIDED;
        if (top == choices)
            return REGEX_NO_MATCH;
        next = top[-1].instruction;
        position = top[-1].position--;
        top -= position == top[-1].lowest || top[-1].lowest == BEGINS_ATOMIC;
    }
}

static inline __attribute__((always_inline)) RegexOutcome search(Regex *regex, RegexMatch *match, int coder,
                                                                 Choice *choices, Effort *effort)
{
    const Text text = {match->text.bytes, match->text.length, coder};
    bool moves_on = match->searches && regex->summary.shortest >= 0;
    size_t literal_length = moves_on ? regex->summary.literal_length : 0;
    // The JDK skips a long literal's length at each step, and memmem does so only in Latin-1.
    if (coder == STRING_UTF16 && literal_length > SHORT_LITERAL)
        return REGEX_UNDECIDED;
    for (; !moves_on || match->first <= match->to - regex->summary.shortest; match->first++) {
        if (coder == STRING_LATIN1 && literal_length > 0) {
            const uint8_t *found = memmem(text.bytes + match->first, (size_t)(match->to - match->first),
                                          regex->summary.literal, literal_length);
            if (found == NULL || found - text.bytes > match->to - regex->summary.shortest)
                break;
            match->first = (int32_t)(found - text.bytes);
        }
        RegexOutcome outcome = attempt(regex, match, text, choices, effort);
        if (outcome != REGEX_NO_MATCH || !moves_on)
            return outcome;
        // The next start might lie within a surrogate pair.
        if (coder == STRING_UTF16 && match->first < match->to && text_at(text, match->first) >= SET_SIZE)
            return REGEX_UNDECIDED;
    }
    match->hit_end = true;
    return REGEX_NO_MATCH;
}

RegexOutcome regex_run(Regex *regex, RegexMatch *match)
{
    Choice choices[MAX_CHOICES];
    Effort effort = {.start = match->first, .furthest = match->first};
    int32_t last = match->last;
    match->last = -1;
    RegexOutcome outcome = match->text.coder == STRING_LATIN1
                               ? search(regex, match, STRING_LATIN1, choices, &effort)
                               : search(regex, match, STRING_UTF16, choices, &effort);
    if (effort.repeated && outcome == REGEX_UNDECIDED && is_excessive(regex, &effort))
        regex->summary.retired = true;
    // The JDK remembers where a repeated group has failed, and so leaves other traces of failed attempts.
    if (effort.repeated &&
        (regex->summary.has_atomic_group || (outcome == REGEX_NO_MATCH && match->last >= 0)))
        return REGEX_UNDECIDED;
    if (match->last < 0)
        match->last = last;
    return outcome;
}
