// Stands in for gfxrecon-convert.exe. It prints the file that its third argument names, but for the four
// bytes of a capture's magic word.
#include <stdio.h>
#include <wchar.h>

int wmain(int argc, wchar_t **argv) {
    FILE *capture = argc > 3 ? _wfopen(argv[3], L"rb") : NULL;
    if (!capture || fseek(capture, 4, SEEK_SET))
        return 7;
    for (int byte; (byte = getc(capture)) != EOF;)
        putchar(byte);
    return fclose(capture);
}
