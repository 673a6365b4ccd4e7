add_layer(test_support)
target_link_libraries(test_support PUBLIC stepscope_importers stepscope_demo Qt6::Test rapidcheck
    nlohmann_json::nlohmann_json SQLite3::SQLite3)
target_compile_definitions(test_support PUBLIC PROGRAM_FOLDER="${PROJECT_BINARY_DIR}/bin")
target_precompile_headers(test_support PRIVATE ${STANDARD_HEADERS} <QTest> <nlohmann/json.hpp>
    workspace.h)
