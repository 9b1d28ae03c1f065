include("${PROJECT_SOURCE_DIR}/cmake/format_libraries.cmake")

# Between a file's bytes and arrays or pictures. It knows neither paths nor the command line.
add_library(fragpu_formats STATIC
    exif.cpp
    host_array.cpp
    jpeg.cpp
    npy.cpp
    npy_header.cpp
    picture.cpp
    png_reader.cpp
    png_writer.cpp
    streams.cpp
    text.cpp)
fragpu_configure_target(fragpu_formats)
target_link_libraries(fragpu_formats PUBLIC fragpu::fragpu PRIVATE fragpu_format_libraries)
