# Builds alone, or through add_subdirectory. It depends on nothing outside this folder.
cmake_minimum_required(VERSION 3.21)
project(StepscopeRecorder VERSION 0.1.0 LANGUAGES CXX)

option(STEPSCOPE_RECORDER_DISABLED "Compile the recorder out of everything that links it" OFF)
option(STEPSCOPE_RECORDER_INSTALL "Install the recorder, its headers and its CMake package" ON)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_package(Threads REQUIRED)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

if(STEPSCOPE_RECORDER_DISABLED)
    add_library(stepscope_recorder INTERFACE)
    target_compile_definitions(stepscope_recorder INTERFACE STEPSCOPE_RECORDER_DISABLED)
else()
    file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
    add_library(stepscope_recorder ${sources})
    set_target_properties(stepscope_recorder PROPERTIES CXX_STANDARD 17 POSITION_INDEPENDENT_CODE ON AUTOMOC OFF
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_include_directories(stepscope_recorder PRIVATE include)
    target_compile_definitions(stepscope_recorder PRIVATE RECORDER_MAJOR="${PROJECT_VERSION_MAJOR}"
        RECORDER_MINOR="${PROJECT_VERSION_MINOR}" RECORDER_PATCH="${PROJECT_VERSION_PATCH}")
    target_link_libraries(stepscope_recorder PRIVATE Threads::Threads)
endif()
add_library(stepscope::recorder ALIAS stepscope_recorder)
set_target_properties(stepscope_recorder PROPERTIES EXPORT_NAME recorder)
target_compile_features(stepscope_recorder INTERFACE cxx_std_17)
target_include_directories(stepscope_recorder INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(STEPSCOPE_RECORDER_INSTALL)
    set(package ${CMAKE_INSTALL_LIBDIR}/cmake/StepscopeRecorder)
    write_basic_package_version_file(StepscopeRecorderConfigVersion.cmake COMPATIBILITY SameMinorVersion)
    install(TARGETS stepscope_recorder EXPORT StepscopeRecorderTargets COMPONENT recorder)
    install(DIRECTORY include/ TYPE INCLUDE COMPONENT recorder)
    install(EXPORT StepscopeRecorderTargets NAMESPACE stepscope:: DESTINATION ${package} COMPONENT recorder)
    install(FILES StepscopeRecorderConfig.cmake ${PROJECT_BINARY_DIR}/StepscopeRecorderConfigVersion.cmake
        DESTINATION ${package} COMPONENT recorder)
endif()
