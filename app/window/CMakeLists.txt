# Everything that the window is made of, also for its tests and benchmarks.
add_library(stepscope_window INTERFACE)
target_link_libraries(stepscope_window INTERFACE stepscope_views stepscope_app)

add_executable(stepscope main.cpp options.cpp)
target_link_libraries(stepscope PRIVATE stepscope_window self_profiling)
