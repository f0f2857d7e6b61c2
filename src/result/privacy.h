// What a result may say of its user's machine: people publish these files. Each gives a new string; free()
// it.
#pragma once

// A path's last part, with '*' for the user's and the host's names.
char *privacy_path(const char *path);

// "NAME=VALUE" if that variable is known to steer loaders, layers or drivers, "NAME" if it may, else NULL.
// The value loses those names too, and a digest stands for each path's folder.
char *privacy_variable(const char *assignment);

// Stored results may hold the values of other variables too, which are not to be published again.
char *privacy_stored_variable(const char *assignment);
// Takes those out, in place. It may be NULL.
void privacy_clean_stored_command(char *command);

// A driver's or a layer's words, less the folders of the absolute paths in them.
char *privacy_message(const char *message);
