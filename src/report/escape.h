// Names come from scenes, results and drivers. These keep them text, wherever they are shown.
#pragma once

#include "base/stream.h"

// In place. Line breaks and tabs become spaces; other controls, marks that turn the text's direction and
// bytes that are not UTF-8 become '?'. Gives `text`.
char *escape_controls(char *text);

// Each of these does the above too, and writes nothing for NULL.
void escape_xml(Stream *out, const char *text); // HTML too; fit for quoted attributes.
void escape_markdown(Stream *out, const char *text);
void escape_csv(Stream *out, const char *text); // One whole field.
