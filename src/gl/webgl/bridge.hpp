// The functions of bridge.js.
#pragma once

extern "C" {
int fragpu_webgl_create();
void fragpu_webgl_destroy(int handle);
int fragpu_webgl_bound_name(unsigned binding);
unsigned fragpu_webgl_poll(const void* sync);
int fragpu_webgl_has_program(unsigned name);
void fragpu_webgl_clip_control(unsigned origin, unsigned depth);
void fragpu_webgl_polygon_mode(unsigned face, unsigned mode);
void fragpu_webgl_colour_mask(unsigned buffer, unsigned char red, unsigned char green, unsigned char blue,
                              unsigned char alpha);
int fragpu_webgl_colour_mask_of(unsigned buffer);
}
