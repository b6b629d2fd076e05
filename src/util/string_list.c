// Splits, joins and sorts lists of strings.
#include "util/string_list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void string_list_add(StringList *list, Arena *arena, const char *text)
{
    LIST_ADD_IN(arena, *list) = text;
}

static int compare_items(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void string_list_sort(StringList *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof *list->items, compare_items);
}

char *string_list_join(const StringList *list, Arena *arena, char separator)
{
    size_t size = 1;
    for (size_t i = 0; i < list->count; i++)
        size += strlen(list->items[i]) + 1;
    char *text = arena_allocate(arena, size);
    char *end = text;
    for (size_t i = 0; i < list->count; i++) {
        if (i > 0)
            *end++ = separator;
        end = stpcpy(end, list->items[i]);
    }
    return text;
}

StringList string_list_split(Arena *arena, const char *text, char separator)
{
    StringList list = {0};
    for (;;) {
        const char *end = strchrnul(text, separator);
        string_list_add(&list, arena, arena_copy_text(arena, text, (size_t)(end - text)));
        if (*end == '\0')
            return list;
        text = end + 1;
    }
}

bool string_list_add_words(StringList *list, Arena *arena, const char *text)
{
    char *out = arena_allocate(arena, strlen(text) + 1);
    char quote = '\0';
    while (*text != '\0') {
        if (isspace((unsigned char)*text)) {
            text++;
            continue;
        }
        string_list_add(list, arena, out);
        for (; *text != '\0' && (quote != '\0' || !isspace((unsigned char)*text)); text++) {
            if (quote == '\0' && (*text == '"' || *text == '\''))
                quote = *text;
            else if (*text == quote)
                quote = '\0';
            else
                *out++ = *text;
        }
        *out++ = '\0';
    }
    return quote == '\0';
}
