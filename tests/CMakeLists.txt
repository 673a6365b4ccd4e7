find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
# Qt also defines the folder of each test, which would keep them from sharing a precompiled header.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
set(SAMPLES ${PROJECT_SOURCE_DIR}/../shared/samples CACHE PATH "Real profiles for the conformance tests")

# Adds a Qt Test program for each file that matches one of the patterns.
function(add_suites support)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        set_target_properties(${name} PROPERTIES AUTOMOC ON)
        target_link_libraries(${name} PRIVATE ${support})
        target_precompile_headers(${name} REUSE_FROM ${support})
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES TIMEOUT 600
            SKIP_REGULAR_EXPRESSION "SKIP +: [A-Za-z]+::initTestCase" ENVIRONMENT
            "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8;RC_PARAMS=seed=1;STEPSCOPE_SAMPLES=${SAMPLES};STEPSCOPE_SOURCE=${PROJECT_SOURCE_DIR}")
    endforeach()
endfunction()

add_subdirectory(benchmarks EXCLUDE_FROM_ALL)
# The suites spend their time in the product, so optimising their own code would only slow the build.
add_compile_options(-O0)
foreach(folder recorder support views)
    add_subdirectory(${folder})
endforeach()
add_suites(test_support model/*_test.cpp importers/*_test.cpp resources/*_test.cpp conformance/*_test.cpp
    app/*_test.cpp)
set_tests_properties(recorded_traces_test PROPERTIES FIXTURES_REQUIRED recorder_example_output)
add_suites(window_test_support views/*_test.cpp)
add_test(NAME python_test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python/run $<TARGET_FILE:stepscope-cli>)
if(STEPSCOPE_FUZZ)
    add_subdirectory(fuzz)
endif()
