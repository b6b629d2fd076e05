// The form of a message about a faulty method: a heading, and then labelled lines. All that these functions
// append is safe for a terminal, and no newline follows the last line.
#pragma once

#include "classfile/class_file.h"
#include "util/buffer.h"

// "Sum.twice(int): CAUSE [CODE]"
void fault_message_begin(Buffer *message, const ClassFile *file, const MethodInfo *method, const char *cause,
                         const char *code);
// "at: pc 8, iload_1 (Sum.java:3)"
void fault_message_add_place(Buffer *message, const ClassFile *file, const CodeAttribute *code, uint32_t pc);
// Adds nothing if there is no text.
void fault_message_add(Buffer *message, const char *label, const char *text);
