// The environment, and the names in it that must not be published.
#pragma once

// "NAME=VALUE" strings, ending with NULL.
char *const *identity_environment(void);

// Replaces each whole word that is the user's or the host's name by '*', in place.
void identity_remove(char *text);
