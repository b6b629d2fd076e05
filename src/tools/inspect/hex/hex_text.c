// --hex in the terminal.
#include "tools/inspect/hex/caption.h"
#include "tools/inspect/views.h"
#include "util/terminal.h"

enum { OFFSET_DIGITS = 6, BYTES_PER_LINE = 8, NAME_COLUMN = OFFSET_DIGITS + 3 * BYTES_PER_LINE + 3 };

#define PLAIN "\033[0m"
#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define GREEN "\033[32m"
#define CYAN "\033[36m"

typedef struct {
    FILE *out;
    bool in_color;
    const Anatomy *anatomy;
    bool fault_is_shown;
    Buffer line;
} Printer;

static void add_text(Printer *printer, const char *color, const char *text)
{
    if (printer->in_color)
        buffer_append_text(&printer->line, color);
    terminal_append_escaped(&printer->line, text, strlen(text));
    if (printer->in_color)
        buffer_append_text(&printer->line, PLAIN);
}

static void pad_to(Printer *printer, size_t column)
{
    size_t count = column > printer->line.length ? column - printer->line.length : 1;
    memset(buffer_extend(&printer->line, count), ' ', count);
}

static void end_line(Printer *printer)
{
    buffer_append_byte(&printer->line, '\n');
    fwrite(printer->line.bytes, 1, printer->line.length, printer->out);
    buffer_truncate(&printer->line, 0);
}

// Adds as many bytes as a line holds, and returns the offset after them.
static uint32_t add_bytes(Printer *printer, uint32_t offset, uint32_t end)
{
    static const char digits[] = "0123456789abcdef";
    buffer_format(&printer->line, "%0*x ", OFFSET_DIGITS, offset);
    for (int count = 0; count < BYTES_PER_LINE && offset < end; count++) {
        uint8_t byte = printer->anatomy->file->bytes[offset++];
        buffer_append(&printer->line, (char[]){' ', digits[byte >> 4], digits[byte & 15]}, 3);
    }
    return offset;
}

static void show_fault(Printer *printer)
{
    if (printer->anatomy->fault == NULL || printer->fault_is_shown)
        return;
    buffer_format(&printer->line, "!!!!!!  at %0*x: ", OFFSET_DIGITS, printer->anatomy->fault_offset);
    add_text(printer, RED, printer->anatomy->fault);
    if (*printer->anatomy->fault_details != '\0')
        buffer_format(&printer->line, "\n%s", printer->anatomy->fault_details);
    end_line(printer);
    printer->fault_is_shown = true;
}

static void print_part(const Caption *caption, void *context)
{
    Printer *printer = context;
    const Part *part = caption->part;
    bool is_leaf = part->first == NULL;
    uint32_t end = part->offset + part->length;
    if (is_leaf && end > printer->anatomy->fault_offset)
        show_fault(printer);
    uint32_t next = is_leaf ? add_bytes(printer, part->offset, end) : end;
    pad_to(printer, NAME_COLUMN + 2 * (size_t)caption->depth);
    add_text(printer, is_leaf ? PLAIN : BOLD, buffer_text(&caption->name));
    if (caption->value.length > 0) {
        buffer_append_text(&printer->line, part->item->kind >= ITEM_STRUCTURE ? ": " : " = ");
        add_text(printer, CYAN, caption->value.bytes);
    }
    if (caption->meaning.length > 0) {
        buffer_append_text(&printer->line, "  // ");
        add_text(printer, GREEN, caption->meaning.bytes);
    }
    end_line(printer);
    while (next < end) {
        next = add_bytes(printer, next, end);
        end_line(printer);
    }
}

void hex_print(FILE *out, bool in_color, const char *location, const Anatomy *anatomy)
{
    Printer printer = {.out = out, .in_color = in_color, .anatomy = anatomy};
    buffer_append_text(&printer.line, "Classfile ");
    add_text(&printer, BOLD, location);
    buffer_format(&printer.line, ", %u bytes", anatomy->file->length);
    end_line(&printer);
    captions_visit(anatomy, print_part, &printer);
    show_fault(&printer);
    buffer_free(&printer.line);
}
