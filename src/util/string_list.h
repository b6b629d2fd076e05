// A growing list of strings in an arena. A zeroed StringList is empty.
#pragma once

#include "util/list.h"

typedef LIST(const char *) StringList;

// The text is not copied.
void string_list_add(StringList *list, Arena *arena, const char *text);
void string_list_sort(StringList *list);
char *string_list_join(const StringList *list, Arena *arena, char separator);
// Keeps empty pieces.
StringList string_list_split(Arena *arena, const char *text, char separator);
// Splits at white space, except between quotes. False if a quote is not closed.
bool string_list_add_words(StringList *list, Arena *arena, const char *text);
