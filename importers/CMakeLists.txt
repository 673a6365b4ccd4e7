add_layer(stepscope_importers)
target_link_libraries(stepscope_importers
    PUBLIC stepscope_model
    PRIVATE nlohmann_json::nlohmann_json SQLite3::SQLite3 simdjson::simdjson PkgConfig::ARCHIVE PkgConfig::ISAL PkgConfig::ZSTD)
target_include_directories(stepscope_importers SYSTEM PUBLIC ${PROTOZERO_INCLUDE_DIR})
target_precompile_headers(stepscope_importers PRIVATE ${STANDARD_HEADERS})
