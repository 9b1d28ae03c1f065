# What `cmake --install` and CPack deliver: the libraries with their CMake package, the program, and the ICD.

include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/fragpu")

install(TARGETS fragpu EXPORT fragpu-targets)
install(EXPORT fragpu-targets NAMESPACE fragpu:: DESTINATION "${package_dir}")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/fragpu")

if(EMSCRIPTEN)
    install(FILES src/gl/webgl/bridge.js DESTINATION "${CMAKE_INSTALL_DATADIR}/fragpu")
endif()

if(TARGET fragpu_cl)
    install(TARGETS fragpu_cl EXPORT fragpu-targets)
    install(DIRECTORY "${PROJECT_BINARY_DIR}/khronos" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/fragpu")
endif()

set(left_out "")
if(FRAGPU_BUILD_OPENCL)
    # An export of its own, so that only a project that asks for it has to find OpenCL.
    install(TARGETS fragpu_opencl EXPORT fragpu-opencl-targets)
    install(EXPORT fragpu-opencl-targets NAMESPACE fragpu:: DESTINATION "${package_dir}")
else()
    set(left_out PATTERN opencl.hpp EXCLUDE)
endif()
install(DIRECTORY include/fragpu TYPE INCLUDE ${left_out})

if(FRAGPU_BUILD_PROGRAM)
    install(TARGETS fragpu_program)
endif()

if(FRAGPU_BUILD_ICD)
    install(TARGETS fragpu_icd LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
    # The .icd file tells a loader where the library is, which only the install knows. An archive can be
    # unpacked anywhere, so its file has the bare name, for the dynamic linker to find.
    set(icd_file "${PROJECT_BINARY_DIR}/to_install/fragpu.icd")
    install(CODE "
        set(library [[$<TARGET_FILE_NAME:fragpu_icd>]])
        if(NOT CMAKE_INSTALL_PREFIX MATCHES /_CPack_Packages/)
            get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}/\" ABSOLUTE)
            get_filename_component(library \"${CMAKE_INSTALL_LIBDIR}/\${library}\" ABSOLUTE BASE_DIR \"\${prefix}\")
        endif()
        file(WRITE [[${icd_file}]] \"\${library}\\n\")")
    install(FILES "${icd_file}" DESTINATION "${CMAKE_INSTALL_SYSCONFDIR}/OpenCL/vendors")
endif()

# A program written against one release builds with every later one.
write_basic_package_version_file("${PROJECT_BINARY_DIR}/fragpu-config-version.cmake"
                                 COMPATIBILITY AnyNewerVersion)
install(FILES cmake/fragpu-config.cmake "${PROJECT_BINARY_DIR}/fragpu-config-version.cmake"
        DESTINATION "${package_dir}")

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_PACKAGE_FILE_NAME "fragpu-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}")
    set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/[.]git/" "^${PROJECT_SOURCE_DIR}/(build|build-[^/]*|fragpu-demo)/")
    set(CPACK_STRIP_FILES ON)
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
