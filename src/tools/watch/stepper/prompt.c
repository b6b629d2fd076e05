// libedit is loaded only for a terminal, so that no other run pays for it.
#include "tools/watch/stepper/prompt.h"

#include "tools/watch/events/memory.h"
#include "tools/watch/output/output.h"
#include "util/terminal.h"

#include <dlfcn.h>
#include <editline/readline.h>
#include <signal.h>
#include <unistd.h>

#define PROMPT "(minijvm) "
#define EDITOR(symbol) ((__typeof__(&symbol))dlsym(editor, #symbol))

static FILE *input; // a copy of standard input, which the program may close
static void *editor;
static Vocabulary *words;
static struct sigaction old_action;
static volatile sig_atomic_t interrupted;

static void note_interrupt(UNUSED int signal)
{
    interrupted = true;
}

static void catch_interrupts(int flags)
{
    sigaction(SIGINT, &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = flags}, NULL);
}

static char *next_completion(const char *start, int asked_before)
{
    static size_t position;
    if (!asked_before)
        position = 0;
    bool is_command = (size_t)*EDITOR(rl_point) <= strlen(start);
    for (const char *word; (word = words(position, is_command)) != NULL;) {
        position++;
        if (strncmp(word, start, strlen(start)) == 0)
            return memory_copy_text(word);
    }
    return NULL;
}

void prompt_start(Vocabulary *vocabulary)
{
    words = vocabulary;
    input = output_copy_stream(stdin, "r");
    sigaction(SIGINT, NULL, &old_action);
    catch_interrupts(SA_RESTART);
    if (prompt_is_terminal() && isatty(fileno(output_console())))
        editor = dlopen(LIBEDIT_NAME, RTLD_NOW);
    if (editor == NULL)
        return;
    *EDITOR(rl_instream) = input;
    *EDITOR(rl_outstream) = output_console();
    *EDITOR(rl_completion_entry_function) = next_completion;
    *EDITOR(rl_basic_word_break_characters) = " ";
}

void prompt_stop(void)
{
    sigaction(SIGINT, &old_action, NULL);
}

bool prompt_is_terminal(void)
{
    return isatty(fileno(input));
}

ssize_t prompt_read_one_line(char *bytes, size_t capacity)
{
    if (prompt_is_terminal())
        return read(fileno(input), bytes, capacity);
    size_t length = 0;
    ssize_t result = 0;
    while (length < capacity && (result = read(fileno(input), bytes + length, 1)) == 1 &&
           bytes[length++] != '\n')
        continue;
    return length > 0 ? (ssize_t)length : result;
}

static char *read_plainly(void)
{
    char line[4096];
    fputs(PROMPT, output_console());
    ssize_t length = prompt_read_one_line(line, sizeof line - 1);
    if (length <= 0)
        return NULL;
    line[length] = '\0';
    line[strcspn(line, "\r\n")] = '\0';
    if (!prompt_is_terminal()) {
        Buffer echo = {0};
        terminal_append_escaped(&echo, line, strlen(line));
        fprintf(output_console(), "%s\n", buffer_text(&echo));
        buffer_free(&echo);
    }
    return memory_copy_text(line);
}

char *prompt_read(void)
{
    char *line;
    catch_interrupts(0);
    do {
        interrupted = false;
        line = editor != NULL ? EDITOR(readline)(PROMPT) : read_plainly();
        if (line == NULL)
            fputc('\n', output_console());
    } while (line == NULL && interrupted);
    catch_interrupts(SA_RESTART);
    interrupted = false;
    if (editor != NULL && line != NULL && *line != '\0')
        EDITOR(add_history)(line);
    return line;
}

bool prompt_interrupted(void)
{
    return interrupted;
}
