// Whether two sides drew the same picture. A driver that is wrong in every technique passes its own picture
// check, and hashes differ between sound drivers, so this goes by the thumbnails.
#pragma once

#include "result/result.h"

// Past this share, more than rounding and JPEG is at work.
#define LIKENESS_TOLERANCE 0.01

// The share that plainly differs. NAN if a thumbnail is missing, or if the options allow a
// difference. The thumbnails must be our own workers', not a file's: the decoder is not hardened.
double likeness_mismatch(const CaseResult *base, const CaseResult *new);
