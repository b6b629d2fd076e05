// Pool entries as javap words them, in UTF-8. Any index will do: what is missing or of the wrong kind shows
// as
// "???". Control characters are always escaped; for a terminal, see also util/terminal.h.
#pragma once

#include "classfile/class_file.h"
#include "util/buffer.h"

// As in the pool's listing: `java/lang/Object."<init>":()V`, `2.5f`, `a\nb`.
void pool_text_append(Buffer *out, const ClassFile *file, uint32_t index);
// As beside an instruction: `Method java/lang/Object."<init>":()V`, `float 2.5f`, `Field count:I`.
void pool_text_append_typed(Buffer *out, const ClassFile *file, uint32_t index);
// Modified UTF-8, with no more escapes than those for control characters. NULL bytes show as "???".
void pool_text_append_plain(Buffer *out, Utf8 text);
