// Finds the name that a misspelt word is nearest to.
#include "util/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_WORD = 120 };

static bool same_letter(char left, char right)
{
    return tolower((uint8_t)left) == tolower((uint8_t)right);
}

// Counts insertions, deletions, replacements and swaps of neighbours.
static size_t edit_distance(const char *from, const char *to)
{
    size_t rows = strlen(from);
    size_t columns = strlen(to);
    if (rows > LONGEST_WORD || columns > LONGEST_WORD)
        return SIZE_MAX;
    uint8_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1U;
                best = MIN(best, cost[i - 1][j - 1] + (same_letter(from[i - 1], to[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same_letter(from[i - 1], to[j - 2]) && same_letter(from[i - 2], to[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

const char *spelling_nearest(const char *word, const StringList *candidates)
{
    const char *nearest = NULL;
    size_t too_far = strlen(word) <= 3 ? 1 : strlen(word) <= 6 ? 2 : 3;
    for (size_t i = 0; i < candidates->count; i++) {
        size_t distance = edit_distance(word, candidates->items[i]);
        if (distance < too_far) {
            too_far = distance;
            nearest = candidates->items[i];
        }
    }
    return nearest;
}
