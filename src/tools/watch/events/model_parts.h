// What the files of the model share.
#pragma once

#include "tools/watch/events/model.h"

// NULL and "" empty the cell.
void cell_set(Cell *cell, const char *value, int64_t origin);
void cells_free(Cell *cells, size_t count);

// For search trees and sorting, of things that start with their int64_t id or index.
int model_compare_ids(const void *left, const void *right);
void *model_find_by_id(void *const *tree, int64_t id);

// Applies an `object`, `elements` or `free` event, or a `set` of a field or an element.
void model_apply_to_object(Model *model, const Event *event);
void model_free_objects(Model *model);
