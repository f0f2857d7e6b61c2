// Finds, for each case, the number of objects that fills the budget, and confirms it by measuring.
#pragma once

#include "cli/inquiry.h"

// Appends each case of the invocation to `result`, as it was last measured; its `draws` are the answer.
// `auto` is resolved once, for the case's own number of objects. Gives what rounds_measure() does.
ExitCode capacity_search(Inquiry *inquiry, Result *result, Error *error);
