// With --instructions: counts what CPU submit executes, in place of timing it.
#pragma once

#include "calls/batch.h"
#include "measure/frame_loop.h"
#include "measure/plan.h"

// Each sets the sample's metric and its BLOB_FUNCTIONS.
void counting_frames(FrameLoop *loop, const MeterPlan *plan, Sample *sample);
void counting_calls(CallBatches *batches, const MeterPlan *plan, void (*alive)(void), Sample *sample);
