add_layer(stepscope_importers)
target_link_libraries(stepscope_importers
    PUBLIC stepscope_model
    PRIVATE nlohmann_json::nlohmann_json SQLite::SQLite3 simdjson::simdjson PkgConfig::ARCHIVE)
target_precompile_headers(stepscope_importers PRIVATE ${STANDARD_HEADERS})
