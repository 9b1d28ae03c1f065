# add_example_test(<name> <class in examples_test.py> <command that ends with env and its arguments>...)
function(add_example_test name class)
    add_test(NAME examples.${name}
             COMMAND ${ARGN} "FRAGPU_EXAMPLES=${PROJECT_BINARY_DIR}/examples" "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}"
                     "${FRAGPU_NUMPY_PYTHON}" -B -m unittest examples_test.${class})
endfunction()

set(headless env -u DISPLAY -u WAYLAND_DISPLAY)
add_example_test(headless Headless ${headless})

add_example_test(window Window ${with_display} env)
set_tests_properties(examples.window PROPERTIES RESOURCE_LOCK display)

if(TARGET example_automaton_mpi)
    add_example_test(mpi Mpi ${headless} "FRAGPU_MPIEXEC=${MPIEXEC_EXECUTABLE}"
        # As any user, with more ranks than free cores.
        OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
        OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1
        # On this machine alone, through the shared memory that a container allows.
        OMPI_MCA_plm=isolated OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader
        OMPI_MCA_btl_vader_single_copy_mechanism=none
        # Otherwise hwloc opens every X display and OpenCL driver.
        HWLOC_COMPONENTS=-gl,-opencl)
endif()
