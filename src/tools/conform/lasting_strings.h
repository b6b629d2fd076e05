// Strings and lists of strings. What these return lasts until the runner exits.
#pragma once

#include "util/buffer.h"
#include "util/c_string.h"
#include "util/string_list.h"

enum { EXIT_MISUSE = 2 };

// Builds a file of this folder into the program, as the string `name`.
#define EMBED_TEXT(name, file)                                                                               \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" CONFORM_SOURCES "/" file                           \
            "\"\n.byte 0\n.popsection");                                                                     \
    extern const char name[]

// Prints the message and exits with EXIT_MISUSE.
_Noreturn void give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Zeroed.
void *lasting_allocate(size_t size);
char *text_format(const char *format, ...) __attribute__((format(printf, 1, 2)));
// Frees the buffer.
char *text_from_buffer(Buffer *buffer);
// Appends the bytes, with \xNN for each one that is not printable UTF-8: the result is safe in a terminal.
void text_append_visible(Buffer *out, const char *bytes, size_t length);
const char *text_visible(const char *text);

// A zeroed Words is empty. Any other has a NULL after its last item, as argv does.
typedef StringList Words;

void words_add(Words *words, const char *word);
void words_add_all(Words *words, Words more);
bool words_contain(Words words, const char *word);
Words words_split(const char *text, const char *separators);
// As one would type them into a shell.
const char *words_quote(Words words);

#define WORDS(...)                                                                                           \
    ((Words){.items = (const char *[]){__VA_ARGS__, NULL},                                                   \
             .count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)})
