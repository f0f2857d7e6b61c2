// Other ways to draw a case that are worth trying.
#pragma once

#include "analysis/diagnosis.h"
#include "options/word.h"

typedef struct {
    char label[48];
    char flags[128]; // Added to the command line, they give the very case that is measured.
    char also[96];   // The options that change besides those that the label names, as "constants=storage"; or
                     // empty.
    bool alters_picture;
} Remedy;

// Growable arrays (base/containers.h), in one order. The first is the case as it is, without flags.
typedef struct {
    Remedy *remedies;
    Case *cases;
} Remedies;

// `spec` is unresolved. Sorting, instancing, threads and GPU-driven drawing are always tried, and the others
// where the diagnosis points at them; none that the case has already.
Remedies remedies_choose(const Case *spec, const Diagnosis *diagnosis, const DeviceInfo *device,
                         uint32_t cores);
void remedies_finish(Remedies *remedies);

// What to do about a cause, less what the case does already: "use mipmaps or use smaller textures".
// Empty if nothing is left.
Phrase remedies_advice(const Case *spec, Cause cause);
