// The parts of a diagnosis that are about a real program: the calls that its replay leaves out, and the share
// of its frame that all its Vulkan calls take.
#pragma once

#include "report/diagnosis_facts.h"
#include "report/report.h"

// CPU submit, with the price of the calls that a list leaves out.
double real_frame_vulkan_ms(const DiagnosisFacts *facts);

// A section, where there are such calls, and JSON.
void real_frame_add_other_calls(Report *report, const DiagnosisFacts *facts);
// The sentence that opens the diagnosis of a list; free() it.
char *real_frame_cost_line(const DiagnosisFacts *facts);
// Appends sentences to `lines`, and adds JSON. `saving_ms` is the most CPU submit that a remedy clearly
// saves.
void real_frame_add_shares(Report *report, char ***lines, const DiagnosisFacts *facts, double saving_ms);
