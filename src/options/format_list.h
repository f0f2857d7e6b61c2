// The output formats, as FORMAT(NAME, another name or extension). report/formats/NAME.c defines
// format_NAME().
// --format, --output, help and completion all come from this list.
#pragma once

#define FORMAT_LIST(FORMAT)                                                                                  \
    FORMAT(table, "txt")                                                                                     \
    FORMAT(markdown, "md")                                                                                   \
    FORMAT(csv, NULL)                                                                                        \
    FORMAT(json, NULL)                                                                                       \
    FORMAT(html, "htm")                                                                                      \
    FORMAT(junit, "xml")                                                                                     \
    FORMAT(gbench, NULL)                                                                                     \
    FORMAT(gha, NULL)
