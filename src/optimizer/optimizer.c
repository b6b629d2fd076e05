// Plugs the optimiser into the VM.
#include "optimizer/optimizer.h"

#include "optimizer/background.h"
#include "optimizer/forecast.h"
#include "optimizer/hot.h"
#include "optimizer/revise.h"
#include "optimizer/run/execute.h"
#include "optimizer/run/frames.h"
#include "optimizer/run/run_counts.h"

void optimizer_start(uint32_t hot_threshold, bool counts_runs)
{
    run_counts_wanted = counts_runs;
    execute_start();
    second_tier = (SecondTier){.first_patience = hot_start(hot_threshold),
                               .note_call = hot_note_call,
                               .note_loop = hot_note_loop,
                               .note_receiver = profile_note_receiver,
                               .call = execute_call,
                               .enter_loop = execute_loop,
                               .resume = execute_after_call,
                               .go_on = execute_at_pc,
                               .move = frames_move,
                               .unwind = frames_unwind,
                               .walk = frames_walk,
                               .visit = frames_visit,
                               .frame_end = frames_end,
                               .invalidate = revise_invalidate,
                               .rename_methods = revise_rename_methods,
                               .read_local = frames_read_local,
                               .leave = frames_leave};
}

void optimizer_allow(bool (*spare_work)(void), const void *forecast, size_t size)
{
    hot_allow(size == FORECAST_SIZE ? forecast : NULL);
    if (!run_counts_wanted)
        background_allow(spare_work);
}

const void *optimizer_forecast(size_t *size)
{
    *size = FORECAST_SIZE;
    return forecast_made;
}

void optimizer_write_counts(const char *path)
{
    run_counts_write(path);
}
