#include "result/base64.h"

#include "base/memory.h"

#include <string.h>

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

char *base64_encode(Blob blob) {
    const unsigned char *bytes = blob.bytes;
    char *text = memory_alloc((blob.size + 2) / 3 * 4 + 1, 1), *out = text;
    for (size_t at = 0; at < blob.size; at += 3) {
        size_t count = MIN(blob.size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++)
            bits |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            *out++ = i <= count ? DIGITS[bits >> (18 - 6 * i) & 63] : '=';
    }
    return text;
}

bool base64_decode(const char *text, Blob *blob) {
    size_t digits = strspn(text, DIGITS), padding = strspn(text + digits, "=");
    if (text[digits + padding] || padding > 2 || (digits + padding) % 4)
        return false;
    unsigned char values[256] = {0}, *bytes = memory_alloc(digits * 3 / 4, 1);
    for (unsigned char i = 0; i < 64; i++)
        values[(unsigned char)DIGITS[i]] = i;
    *blob = (Blob){bytes, digits * 3 / 4};
    uint32_t bits = 0;
    for (size_t i = 0; i < digits; i++) {
        bits = bits << 6 | values[(unsigned char)text[i]];
        if (i % 4)
            *bytes++ = (unsigned char)(bits >> (6 - 2 * (i % 4)));
    }
    return true;
}
