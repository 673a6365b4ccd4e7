cmake_minimum_required(VERSION 4.4)
project(Stepscope VERSION 0.1.0 LANGUAGES CXX)

# Cross compilers come out later, so the one for the portable Arm build may be a release behind.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16 AND NOT CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Stepscope needs GCC 16 or later; this is GCC ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# GCC reports false maybe-uninitialized faults inside std::optional.
# It also takes the sources of a unity build for headers, whose types must not be local.
# Qt's meta types ask whether a class is complete before it is defined, on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
    "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-subobject-linkage;-Wno-sfinae-incomplete>")

# Arm fuses multiplying and adding, which rounds differently; a report is the same on every host.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    add_compile_options(-ffp-contract=off)
endif()

option(STEPSCOPE_WINDOW "Build the window, and not only the command line" ON)

include(CTest)
include(GNUInstallDirs)
include(cmake/BuildSpeed.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
if(STEPSCOPE_WINDOW)
    find_package(Qt6 REQUIRED COMPONENTS Widgets Charts Svg)
endif()
find_package(Boost 1.81 REQUIRED CONFIG)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(SQLite3 REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ARCHIVE REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(ISAL REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)

# A static library of every source below the current folder.
function(add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h *.qrc)
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})

    # A folder is one translation unit, so that its headers are read and its templates made once.
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    list(FILTER sources INCLUDE REGEX "[.]cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    # Never built: it gives clang-tidy and editors the command for each file alone.
    add_library(${name}_files OBJECT EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(${name}_files PRIVATE ${name} $<TARGET_PROPERTY:${name},LINK_LIBRARIES>)
endfunction()

foreach(layer recorder model importers resources app)
    add_subdirectory(${layer})
endforeach()
if(STEPSCOPE_WINDOW)
    foreach(layer views app/window packaging)
        add_subdirectory(${layer})
    endforeach()
endif()
if(BUILD_TESTING AND STEPSCOPE_WINDOW)
    add_subdirectory(tests)
endif()
