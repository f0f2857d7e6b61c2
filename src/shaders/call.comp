#version 450
// It writes nothing, so that dispatches need no barrier between them.

layout(local_size_x = 128) in;
layout(constant_id = 0) const uint SHADER = 0;
layout(binding = 0) uniform Constants { uint value; };

void main() {
    // Never true. A compiler must keep the barrier, and so the descriptor.
    if (value == SHADER + 1)
        barrier();
}
