set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)

file(GLOB driver CONFIGURE_DEPENDS driver/*.cpp driver/*.h)
add_executable(stepscope-bench ${driver})
target_link_libraries(stepscope-bench PRIVATE stepscope_demo CLI11::CLI11 SQLite3::SQLite3)
add_custom_target(benchmarks)
add_dependencies(benchmarks stepscope-bench)

# Each of these takes a profile's path and prints lines of name, value, unit and perhaps a limit, separated
# by tabs. stepscope-bench runs those that it finds beside itself.
if(TARGET stepscope_window)
    file(GLOB sources CONFIGURE_DEPENDS *_bench.cpp)
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE stepscope_window stepscope_demo)
        add_dependencies(benchmarks ${name})
    endforeach()
endif()
