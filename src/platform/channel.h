// One end of a byte stream between two processes.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int socket;
    // If set, called after each wait, which a signal or `patience_ms` cuts short; false gives the transfer
    // up.
    bool (*keep_waiting)(void *context, bool other_end_moved);
    void *context;
    int patience_ms;
} Channel;

// Both move all of the bytes, or are false because the wait was given up. Only a receiver learns that the
// other end is gone, so that it first reads what that end said last.
bool channel_send(const Channel *channel, const void *bytes, size_t size);
bool channel_receive(const Channel *channel, void *bytes, size_t size);

// Sends one byte if that needs no waiting.
void channel_offer(const Channel *channel, unsigned char byte);
