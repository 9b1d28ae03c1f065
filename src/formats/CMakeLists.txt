include("${PROJECT_SOURCE_DIR}/cmake/format_libraries.cmake")

# Between a file's bytes and arrays or pictures. It knows neither paths nor the command line.
add_library(fragpu_formats STATIC
    format.cpp
    host_array.cpp
    jpeg_reader.cpp
    jpeg_writer.cpp
    npy.cpp
    npy_header.cpp
    npz.cpp
    orientation.cpp
    picture.cpp
    picture_array.cpp
    png_orientation.cpp
    png_reader.cpp
    png_writer.cpp
    streams.cpp
    table_columns.cpp
    table_layout.cpp
    table_number.cpp
    table_reader.cpp
    table_rows.cpp
    table_sample.cpp
    table_writer.cpp
    text.cpp
    tiff_file.cpp
    tiff_page.cpp
    tiff_reader.cpp
    tiff_writer.cpp)
fragpu_configure_target(fragpu_formats)
target_link_libraries(fragpu_formats PUBLIC fragpu::fragpu PRIVATE fragpu_format_libraries)
