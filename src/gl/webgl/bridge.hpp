// The functions of bridge.js.
#pragma once

extern "C" {
int fragpu_webgl_create();
void fragpu_webgl_destroy(int handle);
int fragpu_webgl_bound_name(unsigned binding);
unsigned fragpu_webgl_poll(const void* sync);
int fragpu_webgl_has_program(unsigned name);
}
