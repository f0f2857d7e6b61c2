#include "platform/window.h"

#ifdef WITH_SDL2

#include "base/memory.h"
#include "platform/library.h"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <stdlib.h>

// clang-format off
#define SDL_FUNCTIONS(X)                                                                                     \
    X(Init) X(Quit) X(GetError) X(CreateWindow) X(DestroyWindow) X(PollEvent) X(GetWindowFlags)              \
    X(SetWindowTitle) X(Vulkan_GetInstanceExtensions) X(Vulkan_CreateSurface) X(Vulkan_GetDrawableSize)
// clang-format on

struct Window {
#define DECLARE(name) __typeof__(SDL_##name) *(name);
    SDL_FUNCTIONS(DECLARE)
    SDL_Window *handle;
    const char *extensions[16];
};

static bool load(Window *window, Error *error) {
    bool whole = true;
#define LOAD(name)                                                                                           \
    whole = whole && (window->name = (__typeof__(window->name))library_function(SDL_LIBRARY, "SDL_" #name));
    SDL_FUNCTIONS(LOAD)
    return whole || error_set(error, "--window needs SDL2 (%s); " INSTALL_SDL, library_failure());
}

Window *window_open(uint32_t width, uint32_t height, Error *error) {
    Window *window = memory_alloc(1, sizeof *window);
    if (!load(window, error)) {
        free(window);
        return NULL;
    }
    if (!window->Init(SDL_INIT_VIDEO))
        window->handle = window->CreateWindow(
            "dcbench", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, (int)width, (int)height,
            SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    unsigned count = COUNT_OF(window->extensions) - 1;
    if (window->handle && window->Vulkan_GetInstanceExtensions(window->handle, &count, window->extensions))
        return window;
    error_format(error, "--window needs a display that Vulkan can draw to: %s", window->GetError());
    window_close(window);
    return NULL;
}

void window_close(Window *window) {
    if (window->handle)
        window->DestroyWindow(window->handle);
    window->Quit();
    free(window);
}

const char *const *window_extensions(const Window *window) {
    return window->extensions;
}

bool window_create_surface(Window *window, void *instance, void *surface, Error *error) {
    return window->Vulkan_CreateSurface(window->handle, instance, surface) ||
           error_set(error, "cannot draw to the window: %s", window->GetError());
}

WindowState window_poll(Window *window) {
    WindowState state = {0};
    for (SDL_Event event; !state.key && window->PollEvent(&event);) {
        state.closed |=
            event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
        // Text, so that + and - work on every keyboard layout.
        if (event.type == SDL_TEXTINPUT)
            state.key = (unsigned char)event.text.text[0];
    }
    int width, height;
    window->Vulkan_GetDrawableSize(window->handle, &width, &height);
    state.width = (uint32_t)width;
    state.height = (uint32_t)height;
    state.hidden = window->GetWindowFlags(window->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN);
    return state;
}

void window_set_title(Window *window, const char *title) {
    window->SetWindowTitle(window->handle, title);
}

#else

// No window can exist, so only the first of these is ever called.
#pragma GCC diagnostic ignored "-Wunused-parameter"

Window *window_open(uint32_t width, uint32_t height, Error *error) {
    error_format(
        error,
        "--window needs SDL2, and this dcbench was built without it; install SDL2's headers and build again");
    return 0;
}

void window_close(Window *window) {
}

const char *const *window_extensions(const Window *window) {
    return 0;
}

bool window_create_surface(Window *window, void *instance, void *surface, Error *error) {
    return false;
}

WindowState window_poll(Window *window) {
    return (WindowState){.closed = true};
}

void window_set_title(Window *window, const char *title) {
}

#endif
