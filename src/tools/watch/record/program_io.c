// Wraps the natives through which the library writes and reads the standard streams.
#include "tools/watch/record/program_io.h"

#include "heap/lock.h"
#include "loader/resolve.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "runtime/observer.h"
#include "tools/watch/output/output.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/recorder.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/settings.h"
#include "tools/watch/stepper/prompt.h"
#include "tools/watch/stepper/stepper.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { LONGEST_READ = 4096 };

static NativeFunction *library_write, *library_write_byte, *library_read, *library_available;
static int input_file = -1;

bool program_io_read_from(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    if (input_file >= 0)
        close(input_file);
    input_file = file;
    return true;
}

// How many bytes at the end are only the start of a UTF-8 character.
static size_t unfinished_length(const Buffer *bytes)
{
    for (size_t length = 1; length <= 3 && length <= bytes->length; length++) {
        uint8_t byte = (uint8_t)bytes->bytes[bytes->length - length];
        if ((byte & 0xc0) != 0x80)
            return byte >= (length == 1 ? 0xc0 : length == 2 ? 0xe0 : 0xf0) ? length : 0;
    }
    return 0;
}

// A buffered stream may write the first bytes of a character long before the last.
static void append_whole_characters(Buffer *text, int descriptor, const void *bytes, size_t length)
{
    static Lock lock;
    static Buffer held_back[2];
    Buffer *held = &held_back[descriptor == STDERR_FILENO];
    lock_acquire(&lock);
    buffer_append(held, bytes, length);
    size_t rest = unfinished_length(held);
    append_safe_lines(text, held->bytes, held->length - rest);
    memmove(held->bytes, held->bytes + held->length - rest, rest);
    buffer_truncate(held, rest);
    lock_release(&lock);
}

static void on_output(Thread *thread, int descriptor, const void *bytes, size_t length)
{
    if (!stream_wants_events() && watch_settings.options.count_steps == NULL)
        return;
    Buffer text = {0};
    append_whole_characters(&text, descriptor, bytes, length);
    recorder_report_output(thread, &(Event){EVENT_IO, .number = descriptor, .text = buffer_text(&text)},
                           length);
    buffer_free(&text);
}

static int descriptor_of(Ref stream)
{
    bool writes = class_is_subclass(object_class(stream), jdk.file_output_class);
    Ref descriptor = object_get_ref(stream, writes ? jdk.file_output_descriptor : jdk.file_input_descriptor);
    return descriptor == 0 ? -1 : OBJECT_FIELD(int32_t, descriptor, jdk.descriptor_number);
}

// The arguments are the stream, a byte[], an offset and a length.
static bool has_bytes(const Slot *args)
{
    return args[1].ref != 0 && args[2].i >= 0 && args[3].i > 0 &&
           args[3].i <= array_length(args[1].ref) - args[2].i;
}

static bool is_standard_output(int descriptor)
{
    return descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO;
}

static Slot write_bytes(Thread *thread, Slot *args)
{
    int descriptor = descriptor_of(args[0].ref);
    if (is_standard_output(descriptor) && has_bytes(args))
        on_output(thread, descriptor, ARRAY_ELEMENTS(char, args[1].ref) + args[2].i, (size_t)args[3].i);
    return library_write(thread, args);
}

static Slot write_byte(Thread *thread, Slot *args)
{
    int descriptor = descriptor_of(args[0].ref);
    if (is_standard_output(descriptor))
        on_output(thread, descriptor, &(char){(char)args[1].i}, 1);
    return library_write_byte(thread, args);
}

// System.in reads ahead, and would swallow the commands that follow the program's own line.
static Slot read_bytes(Thread *thread, Slot *args)
{
    int file = input_file;
    if (descriptor_of(args[0].ref) != STDIN_FILENO || !has_bytes(args) ||
        (file < 0 && !stepper_is_attached()))
        return library_read(thread, args);
    char bytes[LONGEST_READ];
    size_t capacity = args[3].i < LONGEST_READ ? (size_t)args[3].i : LONGEST_READ;
    ssize_t length;
    thread_enter_safe(thread);
    if (file < 0 && prompt_is_terminal())
        fputs("(the program waits for a line of input)\n", output_console());
    do
        length = file >= 0 ? read(file, bytes, capacity) : prompt_read_one_line(bytes, capacity);
    while (length < 0 && errno == EINTR);
    thread_leave_safe(thread);
    if (length <= 0)
        return int_result(-1);
    memcpy(ARRAY_ELEMENTS(char, args[1].ref) + args[2].i, bytes, (size_t)length);
    return int_result((int32_t)length);
}

// Told that more is there, System.in would read on past its line.
static Slot count_available(Thread *thread, Slot *args)
{
    return descriptor_of(args[0].ref) == STDIN_FILENO && stepper_is_attached()
               ? int_result(0)
               : library_available(thread, args);
}

static void wrap(Thread *thread, const char *class_name, const char *name, const char *descriptor,
                 NativeFunction *wrapper, NativeFunction **wrapped)
{
    Method *method = jdk_find_method(class_name, name, descriptor);
    if (method != NULL && (method->native != NULL || runtime_hooks.bind_native(thread, method))) {
        *wrapped = method->native;
        method->native = wrapper;
    }
}

void program_io_start(Thread *thread)
{
    observer.io = on_output;
    wrap(thread, JDK_WRITE_BYTES, write_bytes, &library_write);
    wrap(thread, JDK_WRITE_BYTE, write_byte, &library_write_byte);
    if (watch_settings.options.step != NULL) {
        wrap(thread, JDK_READ_BYTES, read_bytes, &library_read);
        wrap(thread, JDK_AVAILABLE_BYTES, count_available, &library_available);
    }
}
