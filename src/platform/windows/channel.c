#include "platform/channel.h"

#include "base/memory.h"
#include "platform/windows/win32.h"

enum { MOST_BYTES_AT_ONCE = 1 << 20 };

// False if the wait was given up.
static bool await(const Channel *channel, OVERLAPPED *pending) {
    for (bool ready = false; !ready;) {
        ready = WaitForSingleObject(pending->hEvent, channel->keep_waiting ? (DWORD)channel->patience_ms
                                                                           : INFINITE) == WAIT_OBJECT_0;
        if (channel->keep_waiting && !channel->keep_waiting(channel->context, ready)) {
            CancelIoEx((HANDLE)channel->end, pending);
            return false;
        }
    }
    return true;
}

static bool transfer(const Channel *channel, char *bytes, size_t size, bool sends) {
    HANDLE pipe = (HANDLE)channel->end, event = CreateEventW(NULL, TRUE, FALSE, NULL);
    bool wanted = event, open = true;
    for (DWORD moved = 0; size && wanted && open; bytes += moved, size -= moved) {
        OVERLAPPED pending = {.hEvent = event};
        DWORD count = (DWORD)MIN(size, MOST_BYTES_AT_ONCE);
        moved = 0;
        open = (sends ? WriteFile(pipe, bytes, count, NULL, &pending)
                      : ReadFile(pipe, bytes, count, NULL, &pending)) ||
               GetLastError() == ERROR_IO_PENDING;
        wanted = !open || await(channel, &pending);
        // Even a cancelled transfer uses the bytes until it has ended.
        open = open && GetOverlappedResult(pipe, &pending, &moved, TRUE);
    }
    CloseHandle(event);
    return wanted && (open || sends);
}

bool channel_send(const Channel *channel, const void *bytes, size_t size) {
    return transfer(channel, (char *)bytes, size, true);
}

bool channel_receive(const Channel *channel, void *bytes, size_t size) {
    return transfer(channel, bytes, size, false);
}

// The pipe has room for hours of these.
void channel_offer(const Channel *channel, unsigned char byte) {
    channel_send(channel, &byte, 1);
}
