// Numbers as people read them in a table.
#pragma once

typedef struct {
    char text[32];
} NumberText;

// Each gives "-" for NAN.
NumberText number_figure(double value);      // "0.290", "12.5", "4160", "250k"
NumberText number_count(double value);       // "16", "250k"
NumberText number_whole(double value);       // "12.5", "250000": where "m" could be taken for milli
NumberText number_signed(double difference); // "+3.2", "-140"
NumberText number_ratio(double ratio);       // "1.25x"
NumberText number_change(double ratio);      // "+25%"
NumberText number_spread(double share);      // "±2%", "±0.4%"
