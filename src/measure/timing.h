// How long to warm up and to measure, and the figures that come of it.
#pragma once

#include "measure/frame_loop.h"
#include "measure/meter.h"

// Runs the warm-up and the measured frames, and fills the sample's times. A process's first case also warms
// the process.
void timing_run(FrameLoop *loop, const MeterPlan *plan, bool cold_process, Sample *sample);
