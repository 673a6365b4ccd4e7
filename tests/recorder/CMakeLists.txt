add_subdirectory(${PROJECT_SOURCE_DIR}/recorder/example example)

add_executable(recorder_scenarios scenarios.cpp)
add_executable(recorder_benchmark cost_benchmark.cpp)
target_compile_options(recorder_benchmark PRIVATE -O2)
foreach(program recorder_scenarios recorder_benchmark)
    target_link_libraries(${program} PRIVATE stepscope::recorder Threads::Threads)
endforeach()

# That this links without the library is half of the test.
add_executable(recorder_compiled_out compiled_out.cpp)
target_include_directories(recorder_compiled_out PRIVATE ${PROJECT_SOURCE_DIR}/recorder/include)
target_compile_definitions(recorder_compiled_out PRIVATE STEPSCOPE_RECORDER_DISABLED)
add_test(NAME recorder_compiled_out COMMAND recorder_compiled_out)

add_library(recorder_test_support STATIC written_trace.cpp)
target_link_libraries(recorder_test_support PUBLIC stepscope::recorder Qt6::Test Threads::Threads)
target_precompile_headers(recorder_test_support PRIVATE <QJsonArray> <QJsonObject> <QTest>)
add_suites(recorder_test_support *_test.cpp)
target_compile_definitions(recorder_process_test PRIVATE SCENARIOS="$<TARGET_FILE:recorder_scenarios>")
add_dependencies(recorder_process_test recorder_scenarios)

# Leaves installed/trace.json and installed/console.log for tests that require the fixture.
add_test(NAME recorder_install COMMAND ${CMAKE_COMMAND}
    -DLIBRARY_BUILD=${StepscopeRecorder_BINARY_DIR} -DEXAMPLE=${StepscopeRecorder_SOURCE_DIR}/example
    -DWORK=${CMAKE_CURRENT_BINARY_DIR}/installed -DGENERATOR=${CMAKE_GENERATOR}
    -DCOMPILER=${CMAKE_CXX_COMPILER} "-DFLAGS=${CMAKE_CXX_FLAGS} $<$<CONFIG:Release>:${CMAKE_CXX_FLAGS_RELEASE}>"
    -P ${CMAKE_CURRENT_SOURCE_DIR}/install_and_run.cmake)
set_tests_properties(recorder_install PROPERTIES TIMEOUT 600 FIXTURES_SETUP recorder_example_output)
