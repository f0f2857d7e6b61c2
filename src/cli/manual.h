// The reference pages, printed to standard output from the option tables.
#pragma once

void manual_print_roff(void);
// docs/options.md
void manual_print_markdown(void);
