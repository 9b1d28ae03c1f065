# What CPack makes of cmake/install.cmake's rules: an archive, or with `-G DEB` Debian packages.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME "fragpu-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "/node_modules/" "^${PROJECT_SOURCE_DIR}/(build|build-[^/]*|fragpu-demo)/")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
# Whatever the umask of the one who packs.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_PACKAGE_CONTACT "The fragpu authors" CACHE STRING "The maintainer that the Debian packages name")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

# add_debian_package(<component> NAME <name> SECTION <section> DEPENDS <package>... DESCRIPTION <line>...)
function(add_debian_package component)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;SECTION" "DEPENDS;DESCRIPTION")
    string(TOUPPER "CPACK_DEBIAN_${component}" prefix)
    list(JOIN arg_DEPENDS ", " depends)
    list(JOIN arg_DESCRIPTION "\n" description)
    set(${prefix}_PACKAGE_NAME ${arg_NAME} PARENT_SCOPE)
    set(${prefix}_PACKAGE_SECTION ${arg_SECTION} PARENT_SCOPE)
    set(${prefix}_PACKAGE_DEPENDS "${depends}" PARENT_SCOPE)
    set(${prefix}_DESCRIPTION "${description}" PARENT_SCOPE)
    set(CPACK_COMPONENTS_ALL ${CPACK_COMPONENTS_ALL} ${component} PARENT_SCOPE)
    install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/${arg_NAME}" RENAME copyright
            COMPONENT ${component} EXCLUDE_FROM_ALL)
endfunction()

# dpkg-shlibdeps adds the libraries that are linked. It cannot see what builds a user's program, nor the driver.
set(CPACK_DEBIAN_MAIN_PACKAGE_SHLIBDEPS ON)
set(depends "g++ | c++-compiler" "pkgconf | pkg-config" "libglfw3-dev (>= 3.3)" libegl1 libgl1-mesa-dri)
if(FRAGPU_BUILD_OPENCL)
    # For fragpu::opencl, and a device for `fragpu demo` to check its results with.
    list(APPEND depends "ocl-icd-opencl-dev | opencl-dev" "pocl-opencl-icd | opencl-icd")
endif()
set(CPACK_DEBIAN_MAIN_PACKAGE_SUGGESTS cmake)
add_debian_package(main NAME fragpu SECTION devel DEPENDS ${depends} DESCRIPTION
    "fragpu computes on arrays where OpenCL, CUDA and compute shaders are missing."
    "It needs only OpenGL 3.3 or OpenGL ES 3.0, and no display. It runs kernels in"
    "GLSL or OpenCL C, fused expressions, and algorithms such as sorting and FFTs."
    ""
    "This package has the static C++20 library, its headers and its manual, and"
    "the program fragpu, which runs kernels on files and OpenCL programs on OpenGL.")

# A package of its own, so that installing the library leaves other programs on the platform that they had.
# Its file is not marked as configuration, which would outlast the package and the library that it names.
if(FRAGPU_BUILD_ICD)
    add_debian_package(icd NAME fragpu-opencl-icd SECTION libs DEPENDS "fragpu (= ${PROJECT_VERSION})" DESCRIPTION
        "This package offers fragpu's OpenCL 1.2 platform to every program. Its device"
        "is a GPU, so a program that takes the first platform or the first GPU may"
        "then get fragpu in place of the one that it had."
        ""
        "Without this package, \"fragpu cl COMMAND\" runs one program on the platform.")
endif()

include(CPack)
