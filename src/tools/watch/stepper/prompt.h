// The stepper's prompt, and Ctrl-C.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// Gives the `position`th word that might be typed, or NULL past the last.
typedef const char *Vocabulary(size_t position, bool is_command);

// From here on Ctrl-C does not end the process.
void prompt_start(Vocabulary *vocabulary);
// Gives Ctrl-C back its old meaning.
void prompt_stop(void);
// A line without its end, for free(); NULL when the input has ended.
char *prompt_read(void);
bool prompt_is_terminal(void);

// Whether Ctrl-C has been pressed since the last line was read.
bool prompt_interrupted(void);

// Reads standard input, but never past the end of a line: what follows may be meant for another reader.
ssize_t prompt_read_one_line(char *bytes, size_t capacity);
