#include "measure/caption.h"

#include "base/memory.h"
#include "base/text.h"
#include "libraries/stb_easy_font.h"

#include <stdlib.h>

enum { MOST_QUADS = 4096, ZOOM = 2, BORDER = 6 };

static void fill(Caption *caption, int left, int top, int right, int bottom, uint32_t pixel) {
    for (int y = top; y < MIN(bottom, CAPTION_HEIGHT); y++)
        for (int x = left; x < MIN(right, CAPTION_WIDTH); x++)
            caption->pixels[y][x] = pixel;
}

static int place(float coordinate) {
    return BORDER + ZOOM * (int)coordinate;
}

void caption_paint(Caption *caption, const char *text) {
    char *ascii = text_copy(text);
    for (char *at = ascii; *at; at++)
        if (*at != '\n' && (*at < ' ' || *at > '~'))
            *at = '?';
    EasyFontQuad *quads = memory_alloc(MOST_QUADS, sizeof *quads);
    fill(caption, 0, 0, CAPTION_WIDTH, CAPTION_HEIGHT, 0xff181818);
    for (int i = easy_font_print(ascii, quads, MOST_QUADS); i-- > 0;)
        fill(caption, place(quads[i].corners[0].x), place(quads[i].corners[0].y),
             place(quads[i].corners[2].x), place(quads[i].corners[2].y), 0xffffffff);
    free(quads);
    free(ascii);
}
