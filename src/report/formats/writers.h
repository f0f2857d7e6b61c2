// One function for each output format.
#pragma once

#include "analysis/result_grid.h"
#include "base/stream.h"
#include "options/format_list.h"
#include "report/report.h"

typedef struct {
    const Report *report;
    ResultGrid grid; // Of its results.
    bool color;
} FormatInput;

typedef void FormatWriter(Stream *out, const FormatInput *input);

#define DECLARE_FORMAT(name, extension) FormatWriter format_##name;
FORMAT_LIST(DECLARE_FORMAT)

// For --trace: the cases' spans in Chrome's trace format, which Perfetto opens.
FormatWriter format_trace;
