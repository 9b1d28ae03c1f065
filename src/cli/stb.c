/* The implementation of stb's headers. It is not our code, so it is kept apart from the checked files. */
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
