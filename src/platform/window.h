// A window, through SDL2, which is loaded only here: linking it would pull in libraries that servers lack.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct Window Window;

typedef struct {
    bool closed;
    bool hidden;            // Minimised or unmapped: nothing should be presented.
    int key;                // The next key typed, as ASCII; 0 if none.
    uint32_t width, height; // In pixels.
} WindowState;

// NULL if there is no SDL2 or no display; the error says which.
Window *window_open(uint32_t width, uint32_t height, Error *error);
void window_close(Window *window);

// The Vulkan instance extensions that it needs, ending with NULL.
const char *const *window_extensions(const Window *window);
// Takes a VkInstance, and fills a VkSurfaceKHR.
bool window_create_surface(Window *window, void *instance, void *surface, Error *error);

WindowState window_poll(Window *window);
void window_set_title(Window *window, const char *title);
