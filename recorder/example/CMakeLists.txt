cmake_minimum_required(VERSION 3.21)
project(RecorderExample LANGUAGES CXX)

if(NOT TARGET stepscope::recorder)
    find_package(StepscopeRecorder 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

add_executable(recorder_example training.cpp)
target_link_libraries(recorder_example PRIVATE stepscope::recorder Threads::Threads)
