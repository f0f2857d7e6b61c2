// Base64 as in RFC 4648, with padding.
#pragma once

#include "result/sample.h"

// A new string; free() it.
char *base64_encode(Blob blob);
// False for any other text. The caller frees the blob's bytes.
bool base64_decode(const char *text, Blob *blob);
