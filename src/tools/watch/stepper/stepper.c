// The stepper's loop: move towards the goal, draw, and read a command.
#include "tools/watch/stepper/stepper.h"

#include "tools/watch/output/output.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/stepper/commands.h"
#include "tools/watch/stepper/moves.h"
#include "util/terminal.h"

static struct {
    History history;
    Buffer out;
    bool begun, quit, detached;
} stepper;

static void flush(void)
{
    fwrite(buffer_text(&stepper.out), 1, stepper.out.length, output_console());
    stepper.out.length = 0;
}

void stepper_start(void)
{
    moves_start(&stepper.history, &stepper.out, terminal_wants_color(output_console()));
    prompt_start(commands_vocabulary);
}

void stepper_add(const Event *event)
{
    if (event->kind == EVENT_END)
        moves_note_end();
    if (!stepper.detached)
        history_add(&stepper.history, event);
}

bool stepper_pause(int64_t thread)
{
    bool live = stepper.history.file == NULL;
    moves_note_pause(thread);
    if (!stepper.begun && !stepper.detached) {
        if (live && thread == 0 && !prompt_interrupted())
            return true;
        stepper.begun = true;
        append_text(&stepper.out,
                    "s steps, b goes back, c continues, q quits; help lists all the commands.\n");
        moves_go_back_to(0, -1);
    }
    while (!stepper.quit && !stepper.detached) {
        if (moves_have_goal() && !moves_pursue_goal())
            break;
        flush();
        char *line = prompt_read();
        if (line != NULL)
            stepper.quit = !commands_run(line);
        else if (prompt_is_terminal() || !live)
            stepper.quit = true;
        else
            stepper.detached = true;
        free(line);
    }
    if (stepper.out.length > 0)
        flush();
    if (stepper.detached)
        prompt_stop();
    return !stepper.quit;
}

bool stepper_is_attached(void)
{
    return !stepper.detached;
}

int stepper_replay(const char *path)
{
    if (!history_open(&stepper.history, path))
        return 1;
    stepper_start();
    stepper_pause(0);
    return stepper.history.damaged;
}
