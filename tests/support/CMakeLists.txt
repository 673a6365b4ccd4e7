add_layer(test_support)
target_link_libraries(test_support PUBLIC stepscope_app Qt6::Test rapidcheck
    nlohmann_json::nlohmann_json SQLite3::SQLite3)
target_compile_definitions(test_support PUBLIC PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin"
    SSH_SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}/ssh")
target_precompile_headers(test_support PRIVATE ${STANDARD_HEADERS} <QTest> <nlohmann/json.hpp>
    workspace.h)
