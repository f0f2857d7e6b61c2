// The names that must not be published.
#pragma once

// Replaces each whole word that is the user's or the host's name by '*', in place.
void identity_remove(char *text);
