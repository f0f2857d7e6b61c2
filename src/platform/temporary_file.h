#pragma once

#include "base/error.h"

// Makes a new file that holds the text, and whose name ends in ".json". The caller removes it, and frees the
// path. NULL if it cannot be made.
char *temporary_json_file(const char *text, Error *error);
