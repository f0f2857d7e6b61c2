// Where the flags say that output goes, and in which formats.
#pragma once

#include "options/settings.h"
#include "report/formats/writers.h"

typedef struct {
    const char *path;
    FormatWriter *write; // NULL for screenshots.
} Destination;

// Fills a growable array (base/containers.h). Standard output comes last, so that a reader that stalls cannot
// hold up the files.
bool destinations_find(const Settings *settings, Destination **destinations, Error *error);
// The value of an --output, past its "FORMAT:" if it has one.
const char *destination_path(const char *output);
// From its dot; the path's end if there is none.
const char *destination_extension(const char *path);
