# The libraries behind src/formats, as the target fragpu_format_libraries.

find_package(JPEG REQUIRED)
find_package(PNG 1.6 REQUIRED)
find_package(TIFF 4 REQUIRED)
find_package(ZLIB REQUIRED)
add_library(fragpu_format_libraries INTERFACE)
target_link_libraries(fragpu_format_libraries INTERFACE JPEG::JPEG PNG::PNG TIFF::TIFF ZLIB::ZLIB)

# libcsv has no CMake package, and Debian's for libzip fails unless libzip's programs are installed too.
foreach(name IN ITEMS csv zip)
    string(TOUPPER "FRAGPU_${name}" prefix)
    find_path(${prefix}_INCLUDE_DIR ${name}.h REQUIRED)
    find_library(${prefix}_LIBRARY ${name} REQUIRED)
    target_include_directories(fragpu_format_libraries SYSTEM INTERFACE "${${prefix}_INCLUDE_DIR}")
    target_link_libraries(fragpu_format_libraries INTERFACE "${${prefix}_LIBRARY}")
endforeach()
